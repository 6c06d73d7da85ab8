//! Where a program's text comes from, and how it is to be compiled.

use super::program::TranslatedStage;
use crate::base::error::{Error, ErrorKind, Result, excerpt, suggest};
use crate::io::files::{Assets, Inputs};
use crate::shader::{self, Define, Defines, Request, Source, Switch, Translation};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const GL_ES: &str = "GL_ES";

/// All that makes a [`Program`](crate::Program): its files or text, its defines and its technique.
///
/// ```
/// # husk2d::Headless::new(husk2d::Config::new("", 8, 8), |cx| {
/// let text = "void main() { gl_FragColor = vec4(float(TAPS) / 8.0); }";
/// let program = husk2d::ProgramSource::text("blur.fsh", text).with_define("TAPS", 4).load(cx)?;
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProgramSource {
    shader: Origin,
    vertex: Option<Origin>,
    defines: Defines,
    technique: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Origin {
    File(PathBuf),
    Text { name: PathBuf, text: Rc<str> },
    Builtin(String),
}

impl ProgramSource {
    /// A Creator effect, or a cocos2d-x or axmol fragment shader, bare or in a C, JavaScript or Lua string.
    ///
    /// A fragment shader with no vertex shader gets one that gives it `v_texCoord` and `v_fragmentColor`.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::new(Origin::File(path.as_ref().to_owned()))
    }

    /// The same from memory. `name` is what errors call it, and what its includes are relative to.
    pub fn text(name: impl AsRef<Path>, text: &str) -> Self {
        Self::new(Origin::text(name, text))
    }

    /// One of the engine's own shaders: `ring-outline`, `inner-outline`, `camera-outline` or `blit-blend`.
    pub fn builtin(name: &str) -> Self {
        Self::new(Origin::Builtin(name.to_owned()))
    }

    fn new(shader: Origin) -> Self {
        Self { shader, vertex: None, defines: Defines::new(), technique: None }
    }

    /// Pairs a fragment shader with the vertex shader in a file.
    #[must_use]
    pub fn with_vertex_file(self, path: impl AsRef<Path>) -> Self {
        Self { vertex: Some(Origin::File(path.as_ref().to_owned())), ..self }
    }

    /// Pairs a fragment shader with a vertex shader from memory.
    #[must_use]
    pub fn with_vertex_text(self, name: impl AsRef<Path>, text: &str) -> Self {
        Self { vertex: Some(Origin::text(name, text)), ..self }
    }

    /// Defines a macro before the first line of each stage.
    #[must_use]
    #[doc(alias = "compileTimeDefines")]
    pub fn with_define(mut self, name: &str, value: impl Into<Define>) -> Self {
        self.defines.insert(name.to_owned(), value.into());
        self
    }

    /// Chooses an effect's technique, by its name or its index, in place of the first.
    #[must_use]
    pub fn with_technique(self, name: &str) -> Self {
        Self { technique: Some(name.to_owned()), ..self }
    }

    /// Translates it to GLSL 330 with no graphics driver, so only the engine's own checks apply. Its paths lead into
    /// `assets`.
    ///
    /// # Errors
    /// If a file is missing, or the text is malformed or needs what the engine cannot draw.
    pub fn translate(&self, assets: &Assets) -> Result<Vec<TranslatedStage>> {
        self.compile(&mut Inputs::none(assets), |_| Ok(())).map(|translation| TranslatedStage::all(&translation))
    }

    /// Its [switches](crate::Program::switches), found with no graphics driver. Some effects compile only with one on.
    ///
    /// # Errors
    /// As for [`translate`](Self::translate).
    pub fn switches(&self, assets: &Assets) -> Result<Vec<Switch>> {
        self.compile(&mut Inputs::none(assets), |_| Ok(()))
            .map(|translation| translation.switches.values().cloned().collect())
    }

    /// The same, however the paths to its files are written.
    pub(crate) fn identity(&self, assets: &Assets) -> Self {
        let identity = |origin: &Origin| match origin {
            Origin::File(path) => Origin::File(assets.identity(path).unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        };
        Self { shader: identity(&self.shader), vertex: self.vertex.as_ref().map(identity), ..self.clone() }
    }

    /// `inputs` gains every file that was tried, on failure too.
    pub(crate) fn compile(
        &self,
        inputs: &mut Inputs,
        link: impl Fn(&Rc<Translation>) -> Result,
    ) -> Result<Rc<Translation>> {
        let vertex = self.vertex.as_ref().map(|origin| origin.read(inputs));
        let (shader, vertex) = (&self.shader.read(inputs)?, vertex.transpose()?);
        let mut attempt = |defines: &Defines| {
            let request = Request { shader, vertex: vertex.as_ref(), defines, technique: self.technique.as_deref() };
            let translation = Rc::new(shader::translate(&request, inputs)?);
            link(&translation).map(|()| translation)
        };
        let on_desktop = match attempt(&self.defines) {
            Err(error) if error.kind() == ErrorKind::Shader && !self.defines.contains_key(GL_ES) => error,
            settled => return settled,
        };
        // Many shaders only ever ran on phones, and declare things under `#ifdef GL_ES` alone.
        if !vertex.iter().chain([shader]).any(|source| source.text().contains(GL_ES)) {
            return Err(on_desktop);
        }
        let reach = |error: &Error| (error.file() == Some(shader.path()), error.line());
        let on_phone = attempt(&self.clone().with_define(GL_ES, true).defines);
        on_phone.map_err(|error| if reach(&error) > reach(&on_desktop) { error } else { on_desktop })
    }
}

impl Origin {
    fn text(name: impl AsRef<Path>, text: &str) -> Self {
        Self::Text { name: name.as_ref().to_owned(), text: text.into() }
    }

    fn read(&self, inputs: &mut Inputs) -> Result<Rc<Source>> {
        use husk2d_shaders::BUILTINS;
        match self {
            Self::File(path) => Source::load(path, inputs),
            Self::Text { name, text } => Source::new(name, text),
            Self::Builtin(name) => {
                let builtin =
                    BUILTINS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                        let advice = suggest(name, BUILTINS.iter().map(|builtin| builtin.name));
                        Error::invalid(format!("there is no built-in shader `{}`; {advice}", excerpt(name)))
                    })?;
                Source::new(format!("builtin:{}", builtin.name), builtin.source)
            }
        }
    }
}
