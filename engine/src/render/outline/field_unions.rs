//! Joins the distance fields of a drawing's shapes into one, by taking the least distance in each cell.
//!
//! A union is found by its contents: which fields it has, and where. So a drawing need not say when it changes, and
//! drawings of the same shapes share one. Joining is quick, so few unions are kept that are not being drawn.

use super::field_cache::{Field, FieldCache, FieldHandle};
use crate::tree::PlacedField;
use glam::IVec2;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// The distance in a cell that no field covers. It fits in a half float.
const UNCOVERED: f32 = 30_000.0;
/// Two shapes touch if a cell's distances to them add up to less than this.
const TOUCHING: f32 = 0.1;
/// Unions that are not drawn are kept for this many frames, for a label that blinks, pulses or sways. But all are
/// dropped if they have more than this many cells, so that changing text does not spread over more pages.
const IDLE_FRAMES: u32 = 240;
const IDLE_CELLS: i64 = 1 << 18;

#[derive(Default)]
pub(crate) struct FieldUnions {
    by_hash: FxHashMap<u64, FieldUnion>,
}

struct FieldUnion {
    size: IVec2,
    /// Relative to the union's top left. Holding them keeps their addresses unique.
    parts: Vec<PlacedField>,
    handle: FieldHandle,
    has_seams: bool,
    /// 0 in a frame that has drawn it.
    idle_frames: u32,
}

/// A union in a page of fields.
pub(crate) struct JoinedField {
    pub field: Rc<Field>,
    /// Whether two of its shapes touch. The distances outside are right even so, but inside they show the join.
    pub has_seams: bool,
}

impl FieldUnions {
    /// The union of `parts` over the cells from `min` to `max`, which each must overlap. `None` if there is no room.
    #[inline]
    pub fn locate<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a PlacedField> + Clone,
        [min, max]: [IVec2; 2],
        fields: &mut FieldCache,
    ) -> Option<JoinedField> {
        let size = max - min;
        let mut hasher = FxHasher::default();
        size.hash(&mut hasher);
        parts.clone().for_each(|part| (part.field.address(), part.min - min).hash(&mut hasher));
        let hash = hasher.finish();
        if let Some(known) = self.by_hash.get_mut(&hash)
            && known.size == size
            && known.parts.iter().map(|it| (&it.field, it.min)).eq(parts.clone().map(|it| (&it.field, it.min - min)))
            && let Some(field) = fields.get(&known.handle)
        {
            known.idle_frames = 0;
            return Some(JoinedField { field, has_seams: known.has_seams });
        }
        let relative = |part: &PlacedField| PlacedField { min: part.min - min, max: part.max - min, ..part.clone() };
        self.join(hash, parts.map(relative).collect(), size, fields)
    }

    pub fn end_frame(&mut self) {
        let idle = self.by_hash.values().filter(|union| union.idle_frames > 0);
        let idle_cells: i64 = idle.map(|union| i64::from(union.size.element_product())).sum();
        let longest = if idle_cells > IDLE_CELLS { 1 } else { IDLE_FRAMES };
        self.by_hash.retain(|_, union| {
            union.idle_frames += 1;
            union.idle_frames <= longest
        });
    }

    #[cold]
    fn join(
        &mut self,
        hash: u64,
        parts: Vec<PlacedField>,
        size: IVec2,
        fields: &mut FieldCache,
    ) -> Option<JoinedField> {
        let mut distances = vec![UNCOVERED; size.element_product() as usize];
        let mut has_seams = false;
        for PlacedField { field, min, max } in &parts {
            let (first, end) = (min.max(IVec2::ZERO), max.min(size));
            let width = (end.x - first.x) as usize;
            for y in first.y..end.y {
                let row = &mut distances[(y * size.x + first.x) as usize..][..width];
                let own = &field.distances()[((y - min.y) * (max.x - min.x) + first.x - min.x) as usize..][..width];
                for (least, &distance) in row.iter_mut().zip(own) {
                    has_seams |= *least + distance < TOUCHING;
                    *least = if distance < *least { distance } else { *least };
                }
            }
        }
        let handle = fields.store(size.as_uvec2(), distances)?;
        let field = fields.get(&handle)?;
        self.by_hash.insert(hash, FieldUnion { size, parts, handle, has_seams, idle_frames: 0 });
        Some(JoinedField { field, has_seams })
    }
}
