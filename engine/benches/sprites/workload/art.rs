//! The workloads' images, and a sheet that packs them.

pub struct Art {
    pub size: [u32; 2],
    /// RGBA with straight alpha, top row first.
    pub texels: Vec<[u8; 4]>,
}

impl Art {
    /// Translucent, with no empty margin to skip. Each `variant` has a colour of its own.
    pub fn square(side: u32, variant: usize) -> Self {
        Self::ramps([side; 2], variant, |_, [x, y]| 255 - x / 4 - y / 4)
    }

    /// Its outermost texels are clear, so the picture does not depend on which pixels the quad's edge covers.
    pub fn oval(size: [u32; 2], variant: usize) -> Self {
        Self::ramps(size, variant, |texel, _| {
            let [x, y] = [0, 1].map(|axis| 2.0 * texel[axis] as f32 / (size[axis] - 1) as f32 - 1.0);
            ((1.0 - x * x - y * y) * 400.0) as u8
        })
    }

    /// Red rises to the right, and blue downwards. `alpha` takes a texel's column and row, and its red and blue.
    fn ramps(size: [u32; 2], variant: usize, alpha: impl Fn([u32; 2], [u8; 2]) -> u8) -> Self {
        let texel = |index: u32| {
            let texel = [index % size[0], index / size[0]];
            let [red, blue] = [0, 1].map(|axis| (texel[axis] * 255 / (size[axis] - 1)) as u8);
            [red, (variant * 67 + 90) as u8, blue, alpha(texel, [red, blue])]
        };
        Self { size, texels: (0..size[0] * size[1]).map(texel).collect() }
    }
}

/// Images in a square grid. If there are several, each is extruded by one texel.
pub struct Sheet {
    pub art: Art,
    /// The top left of each image.
    pub corners: Vec<[u32; 2]>,
}

impl Sheet {
    pub fn of(arts: &[Art]) -> Self {
        let border = u32::from(arts.len() > 1);
        let columns = (arts.len() as f32).sqrt().ceil() as u32;
        let cell = arts.iter().flat_map(|art| art.size).max().unwrap_or_default() + 2 * border;
        let side = cell * columns;
        let texel = |index: u32| {
            let texel = [index % side, index / side];
            arts.get((texel[1] / cell * columns + texel[0] / cell) as usize).map_or([0; 4], |art| {
                let [x, y] = [0, 1].map(|axis| (texel[axis] % cell).saturating_sub(border).min(art.size[axis] - 1));
                art.texels[(y * art.size[0] + x) as usize]
            })
        };
        let corner = |index: u32| [index % columns, index / columns].map(|it| it * cell + border);
        Self {
            art: Art { size: [side; 2], texels: (0..side * side).map(texel).collect() },
            corners: (0..arts.len() as u32).map(corner).collect(),
        }
    }
}
