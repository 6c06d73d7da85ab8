//! Packing rectangles that are all known beforehand: in rows, tallest first.

use glam::UVec2;
use std::cmp::Reverse;

pub(crate) struct Packing {
    /// The size that is taken up on each.
    pub pages: Vec<UVec2>,
    /// One for each rectangle, in order.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub page: usize,
    pub top_left: UVec2,
}

/// No page is larger than `page_size`, unless one rectangle needs more.
pub(crate) fn pack(sizes: &[UVec2], page_size: UVec2) -> Packing {
    let most = sizes.iter().copied().fold(page_size, UVec2::max);
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|index| Reverse(sizes[*index].y));

    let (mut pages, mut places) = (Vec::<UVec2>::new(), vec![Place::default(); sizes.len()]);
    let mut next = UVec2::ZERO;
    for index in order {
        let size = sizes[index];
        let fits = |top_left: &UVec2| top_left.saturating_add(size).cmple(most).all();
        let on_last_page = pages.last().and_then(|taken| [next, taken.with_x(0)].into_iter().find(fits));
        let top_left = on_last_page.unwrap_or_else(|| {
            pages.push(UVec2::ZERO);
            UVec2::ZERO
        });
        let (page, end) = (pages.len() - 1, top_left.saturating_add(size));
        (pages[page], places[index], next) = (pages[page].max(end), Place { page, top_left }, top_left.with_x(end.x));
    }
    Packing { pages, places }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_row_starts_another_and_so_does_a_full_page() {
        let packing = pack(&[[4, 2], [6, 5], [12, 3], [5, 4]].map(UVec2::from), UVec2::new(10, 9));
        let places = [(1, [0, 0]), (0, [0, 0]), (0, [0, 5]), (0, [6, 0])];
        assert_eq!(packing.places, places.map(|(page, top_left)| Place { page, top_left: top_left.into() }));
        assert_eq!(packing.pages, [UVec2::new(12, 8), UVec2::new(4, 2)]);
    }
}
