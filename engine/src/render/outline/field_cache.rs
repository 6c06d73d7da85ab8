//! Caches distance fields. They share atlas pages, so that sprites with different fields can share a draw call.

mod budget;
mod half_float;

use super::allowance::{Allowance, resume};
use super::distance_field::{FieldGrid, Silhouette, WORK_PER_CELL, alphas, signed_distances};
use super::sprite_field::{FieldNeed, SpriteField};
use super::survey::{ArtSurvey, SurveyedArt};
use crate::render::atlas::{AtlasPages, AtlasSlot};
use crate::render::gl::Gl;
use crate::tree::Threshold;
use crate::{Image, OutlineCache, PixelRect, Result};
use budget::{DEFAULT_BUDGET, Pressure, RECENT_FRAMES};
use glam::UVec2;
use half_float::to_half_float;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

/// About 2 ms.
const WORK_PER_FRAME: usize = 2_000_000;
/// The first frame also compiles shaders and uploads textures, and follows no other, so it cannot be seen to hitch.
const WORK_IN_FIRST_FRAME: usize = 10 * WORK_PER_FRAME;
/// A field with more cells works in new memory, outside the processor's cache, where each cell takes longer.
const LARGE_CELLS: usize = 300_000;
const LARGE_SLOWDOWN: usize = 3;
/// An unfinished build holds about 20 bytes for each cell.
const MOST_UNFINISHED_BUILDS: usize = 4;

/// A reload or a pixel update moves an image to a new address, so the address tells the versions apart.
type SilhouetteKey = (*const Image, Silhouette);

#[derive(Default)]
pub(crate) struct FieldCache {
    silhouettes: FxHashMap<SilhouetteKey, CachedSilhouette>,
    surveys: FxHashMap<(*const Image, PixelRect, Threshold), CachedSurvey>,
    /// The fields that were given to [`store`](Self::store).
    stored: Vec<Rc<Field>>,
    pages: AtlasPages,
    /// The builds that ran out of allowance, oldest first. They go on at the end of each frame.
    unfinished: Vec<FieldBuild>,
    pending: Rc<RefCell<Vec<PendingRows>>>,
    allowance: Allowance,
    pressure: Pressure,
    longest_side: u32,
    budget: usize,
    built: u64,
    frame: u64,
}

/// A rectangle of distances in a page.
pub(crate) struct Field {
    pub(in crate::render) slot: AtlasSlot,
    used_in_frame: Cell<u64>,
}

/// Names a [stored](FieldCache::store) field, which is freed with its last handle. The default names none.
#[derive(Clone, Default)]
pub(crate) struct FieldHandle(Weak<Field>);

#[derive(Default)]
struct CachedSilhouette {
    /// It also stops the allocator from reusing the image's address.
    image: Weak<Image>,
    /// The newest first.
    fields: SmallVec<[Rc<SpriteField>; 1]>,
    is_building: bool,
    was_evicted: bool,
    /// When it last lost a field or lacked one. An entry with no field is forgotten some time after that.
    missed_in_frame: u64,
}

struct CachedSurvey {
    image: Weak<Image>,
    survey: ArtSurvey,
    used_in_frame: u64,
}

struct FieldBuild {
    key: SilhouetteKey,
    work: Pin<Box<dyn Future<Output = SpriteField>>>,
}

/// Rows of a field that are computed, but not yet uploaded.
struct PendingRows {
    field: Rc<Field>,
    first_row: u32,
    distances: Vec<f32>,
}

impl Field {
    /// In cells.
    pub fn size(&self) -> UVec2 {
        self.slot.region.size
    }
}

impl FieldCache {
    /// Keeps distances that the caller has computed, top row first. `None` if the budget has no room.
    pub fn store(&mut self, size: UVec2, distances: Vec<f32>) -> Option<FieldHandle> {
        let field = self.reserve(size)?;
        self.pending.borrow_mut().push(PendingRows { field: field.clone(), first_row: 0, distances });
        self.built += 1;
        let handle = FieldHandle(Rc::downgrade(&field));
        self.stored.push(field);
        Some(handle)
    }

    /// Marks a stored field as used in this frame. `None` if it was evicted, or lost with the context.
    #[inline]
    pub fn get(&self, handle: &FieldHandle) -> Option<Rc<Field>> {
        handle.0.upgrade().inspect(|field| field.used_in_frame.set(self.frame))
    }
}

impl FieldCache {
    /// `longest_side` is the driver's limit for a texture.
    pub fn new(longest_side: u32) -> Self {
        let cache = Self { longest_side, budget: DEFAULT_BUDGET, ..Self::default() };
        cache.allowance.reset(WORK_IN_FIRST_FRAME);
        cache
    }

    /// Finds a field for `need`, or begins to build one. Until that is ready, a coarser one may stand in.
    #[inline]
    pub(super) fn locate(&mut self, image: &Rc<Image>, need: &FieldNeed) -> Option<Rc<SpriteField>> {
        let key = (Rc::as_ptr(image), need.silhouette);
        self.find(&key, need.density(), need.margin).or_else(|| {
            self.request(image, need);
            self.find(&key, need.density().min(1.0), need.margin)
        })
    }

    /// `None` until there has been time to read the frame.
    pub(super) fn survey(&mut self, image: &Rc<Image>, frame: PixelRect, threshold: Threshold) -> Option<SurveyedArt> {
        let new = || CachedSurvey { image: Rc::downgrade(image), survey: ArtSurvey::new(), used_in_frame: 0 };
        let entry = self.surveys.entry((Rc::as_ptr(image), frame, threshold)).or_insert_with(new);
        entry.used_in_frame = self.frame;
        entry.survey.advance(image, frame, threshold, &self.allowance)
    }

    /// For how many texels inside its silhouette a frame's edge is soft. It is 0 until the frame has been read.
    pub fn soft_depth(&mut self, image: &Rc<Image>, frame: PixelRect, threshold: f32) -> f32 {
        self.survey(image, frame, Threshold::new(threshold)).map_or(0.0, |art| art.soft_depth)
    }

    /// Runs `locate` with no limit on the work of building.
    pub fn without_delay(&mut self, locate: impl FnOnce(&mut Self)) {
        let left = self.allowance.reset(usize::MAX);
        self.resume_builds();
        locate(self);
        self.allowance.reset(left);
    }

    /// Uploads the distances that were computed since the last call.
    pub fn upload(&mut self, gl: Gl<'_>) -> Result {
        let mut pending = self.pending.borrow_mut();
        let mut halves = Vec::new();
        for PendingRows { field, first_row, distances } in &*pending {
            halves.clear();
            halves.extend(distances.iter().copied().map(to_half_float));
            let size = field.size().with_y(distances.len() as u32 / field.size().x);
            let region = PixelRect { origin: field.slot.region.origin + UVec2::Y * *first_row, size };
            field.slot.page.texture(gl)?.write(gl, region, bytemuck::cast_slice(&halves))?;
        }
        pending.clear();
        Ok(())
    }

    pub fn end_frame(&mut self) {
        self.stored.retain(|field| Rc::weak_count(field) > 0);
        self.silhouettes.retain(|_, it| {
            let is_wanted = !it.fields.is_empty() || it.is_building || it.missed_in_frame + RECENT_FRAMES > self.frame;
            is_wanted && it.image.strong_count() > 0
        });
        self.surveys.retain(|_, it| it.image.strong_count() > 0 && it.used_in_frame + RECENT_FRAMES > self.frame);
        self.unfinished.retain(|build| self.silhouettes.contains_key(&build.key));
        self.resume_builds();
        self.allowance.reset(WORK_PER_FRAME);
        self.pressure.end_frame(self.frame);
        self.frame += 1;
    }

    pub fn summary(&self) -> OutlineCache {
        OutlineCache {
            fields: self.fields().count(),
            built: self.built,
            bytes: self.bytes(),
            budget: self.budget,
            ..OutlineCache::default()
        }
    }

    fn fields(&self) -> impl Iterator<Item = &Rc<Field>> {
        self.silhouettes.values().flat_map(|it| &it.fields).map(|it| &it.field).chain(&self.stored)
    }

    #[inline]
    fn find(&self, key: &SilhouetteKey, density: f32, margin: f32) -> Option<Rc<SpriteField>> {
        // The finest, so that a sprite's picture does not depend on which of its fields was built last.
        let serving = self.silhouettes.get(key)?.fields.iter().filter(|it| it.serves(density, margin));
        let found = serving.min_by(|a, b| b.density.total_cmp(&a.density))?;
        found.field.used_in_frame.set(self.frame);
        Some(found.clone())
    }

    /// Builds as much of the best field for `need` as this frame allows. `None` if it could not begin.
    #[cold]
    fn request(&mut self, image: &Rc<Image>, need: &FieldNeed) -> Option<()> {
        let key = (Rc::as_ptr(image), need.silhouette);
        let art = self.survey(image, need.silhouette.frame, need.silhouette.threshold)?;
        let entry = self.silhouettes.entry(key).or_default();
        entry.image = Rc::downgrade(image);
        entry.missed_in_frame = self.frame;
        let trimmed = need.silhouette.trimmed_to(art.bounds);
        let grid = need.grid(trimmed.size())?;
        let cells = grid.size(trimmed.size());
        let is_served = entry.fields.iter().any(|it| it.serves(grid.density as f32, need.margin));
        if is_served || entry.is_building {
            return None;
        }
        // A field that this frame can finish goes ahead of unfinished ones. Any other waits for them.
        let cell_count = (cells.x as usize).saturating_mul(cells.y as usize);
        if cell_count > self.allowance.left() / WORK_PER_CELL {
            self.resume_builds();
        }
        if self.allowance.left() == 0 || self.unfinished.len() == MOST_UNFINISHED_BUILDS {
            return None;
        }
        if std::mem::take(&mut self.silhouettes.get_mut(&key)?.was_evicted) {
            self.pressure.note_return(self.frame);
        }

        let is_halved = need.density() <= 0.5 && self.is_crowded();
        let field = self.reserve(if is_halved { cells / 2 } else { cells })?;
        self.silhouettes.get_mut(&key)?.is_building = true;
        let unbuilt = SpriteField::new(field, need.silhouette, art, grid, is_halved);
        let allowance = self.allowance.slower(if cell_count > LARGE_CELLS { LARGE_SLOWDOWN } else { 1 });
        let work = build(unbuilt, image.clone(), trimmed, grid, allowance, self.pending.clone());
        let mut build = FieldBuild { key, work: Box::pin(work) };
        if !self.advance(&mut build) {
            self.unfinished.push(build);
        }
        Some(())
    }

    fn resume_builds(&mut self) {
        let mut unfinished = std::mem::take(&mut self.unfinished);
        unfinished.retain_mut(|build| !self.advance(build));
        self.unfinished = unfinished;
    }

    /// Returns whether the build has ended.
    fn advance(&mut self, build: &mut FieldBuild) -> bool {
        let Some(new) = resume(build.work.as_mut()) else { return false };
        new.field.used_in_frame.set(self.frame);
        self.built += 1;
        if let Some(entry) = self.silhouettes.get_mut(&build.key) {
            entry.is_building = false;
            entry.fields.retain(|old| old.field.used_in_frame.get() == self.frame || !new.replaces(old));
            entry.fields.insert(0, Rc::new(new));
        }
        true
    }
}

/// Computes the distances of `unbuilt`, and queues them in `pending` as they come.
async fn build(
    unbuilt: SpriteField,
    image: Rc<Image>,
    trimmed: Silhouette,
    grid: FieldGrid,
    allowance: Allowance,
    pending: Rc<RefCell<Vec<PendingRows>>>,
) -> SpriteField {
    let alphas = alphas(&image, trimmed, &allowance).await;
    drop(image);
    let field = &unbuilt.field;
    let width = grid.size(trimmed.size()).x as usize;
    let mut rows_done = 0;
    let queue = |rows: &[f32]| {
        let distances = if field.size().x as usize == width { rows.to_vec() } else { halved(rows, width) };
        let first_row = rows_done;
        rows_done += distances.len() as u32 / field.size().x;
        pending.borrow_mut().push(PendingRows { field: field.clone(), first_row, distances });
    };
    let is_translucent = signed_distances(&alphas, trimmed, grid, &allowance, queue).await;
    SpriteField { is_translucent, ..unbuilt }
}

/// The mean of each 2×2 block.
fn halved(rows: &[f32], width: usize) -> Vec<f32> {
    let blocks = rows.chunks_exact(2 * width).flat_map(|pair| {
        let (upper, lower) = pair.split_at(width);
        upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0)
    });
    blocks.map(|([a, b], [c, d])| (a + b + c + d) / 4.0).collect()
}
