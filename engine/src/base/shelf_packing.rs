//! Packs a known set of rectangles onto pages: in rows, tallest first.

use glam::UVec2;
use std::cmp::Reverse;

pub(crate) struct Packing {
    /// The used size of each page.
    pub pages: Vec<UVec2>,
    /// Where each rectangle goes, in the order that they were given.
    pub places: Vec<PackedPosition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PackedPosition {
    pub page: usize,
    pub top_left: UVec2,
}

/// No page is larger than `page_size`, unless one rectangle needs more.
pub(crate) fn pack(sizes: &[UVec2], page_size: UVec2) -> Packing {
    let max_size = sizes.iter().copied().fold(page_size, UVec2::max);
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|index| Reverse(sizes[*index].y));

    let mut pages: Vec<UVec2> = Vec::new();
    let mut places = vec![PackedPosition::default(); sizes.len()];
    let mut row_end = UVec2::ZERO;
    for index in order {
        let size = sizes[index];
        let fits = |top_left: &UVec2| top_left.saturating_add(size).cmple(max_size).all();
        // Try the end of the current row, then a new row, then a new page.
        let on_last_page = pages.last().and_then(|used| [row_end, used.with_x(0)].into_iter().find(fits));
        if on_last_page.is_none() {
            pages.push(UVec2::ZERO);
        }
        let top_left = on_last_page.unwrap_or(UVec2::ZERO);
        let bottom_right = top_left.saturating_add(size);
        let page = pages.len() - 1;
        pages[page] = pages[page].max(bottom_right);
        places[index] = PackedPosition { page, top_left };
        row_end = top_left.with_x(bottom_right.x);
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
        assert_eq!(packing.places, places.map(|(page, top_left)| PackedPosition { page, top_left: top_left.into() }));
        assert_eq!(packing.pages, [UVec2::new(12, 8), UVec2::new(4, 2)]);
    }
}
