//! GLSL's own variables and functions, with enough of each signature to give a call its type.

use super::types::{ArrayLength, BaseType, GlslType};
use crate::Scalar;
use crate::analyze::syntax::StorageClass;

pub(crate) const VEC4: GlslType = GlslType::vector(Scalar::Float, 4);
const FLOAT: GlslType = GlslType::vector(Scalar::Float, 1);
const INT: GlslType = GlslType::vector(Scalar::Int, 1);

pub(super) const VARIABLES: [(&str, GlslType, StorageClass); 10] = [
    ("gl_Position", VEC4, StorageClass::Output),
    ("gl_PointSize", FLOAT, StorageClass::Output),
    ("gl_FragColor", VEC4, StorageClass::Output),
    ("gl_FragData", GlslType { array: Some(ArrayLength::Known(1)), ..VEC4 }, StorageClass::Output),
    ("gl_FragDepth", FLOAT, StorageClass::Output),
    ("gl_FragCoord", VEC4, StorageClass::Input),
    ("gl_PointCoord", GlslType::vector(Scalar::Float, 2), StorageClass::Input),
    ("gl_FrontFacing", GlslType::BOOL, StorageClass::Input),
    ("gl_VertexID", INT, StorageClass::Input),
    ("gl_InstanceID", INT, StorageClass::Input),
];

#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub(super) takes: Takes,
    gives: Gives,
}

/// Which integer arguments are converted to floats.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    Floats,
    /// All but a texel offset, at this index.
    FloatsAndOffset(usize),
    /// All, if any argument is a float.
    AnyNumbers,
    AsGiven,
}

#[derive(Clone, Copy)]
enum Gives {
    /// The type of the first argument with the most components.
    Widest,
    /// As many of this scalar as the first argument has components.
    Each(Scalar),
    Vector(Scalar, usize),
    Texel,
    Transposed,
    OuterProduct,
}

/// The GLSL 3.30 name of a built-in function. Only the texture functions have changed.
pub(crate) fn modern_name(name: &str) -> &str {
    match name {
        "texture2D" => "texture",
        "texture2DProj" => "textureProj",
        "texture2DLod" | "texture2DLodEXT" => "textureLod",
        "texture2DProjLod" | "texture2DProjLodEXT" => "textureProjLod",
        "texture2DGrad" | "texture2DGradEXT" => "textureGrad",
        "texture2DProjGradEXT" => "textureProjGrad",
        other => other,
    }
}

pub(crate) fn function(name: &str) -> Option<Signature> {
    use Scalar::{Bool, Float, Int, Uint};
    #[rustfmt::skip]
    let (takes, gives) = match modern_name(name) {
        "radians" | "degrees" | "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "sinh" | "cosh" | "tanh" | "asinh"
        | "acosh" | "atanh" | "pow" | "exp" | "log" | "exp2" | "log2" | "sqrt" | "inversesqrt" | "floor" | "trunc"
        | "round" | "roundEven" | "ceil" | "fract" | "mod" | "mix" | "step" | "smoothstep" | "cross" | "normalize"
        | "faceforward" | "reflect" | "refract" | "dFdx" | "dFdy" | "fwidth" | "matrixCompMult" | "inverse"
        | "modf" => (Takes::Floats, Gives::Widest),
        "abs" | "sign" | "min" | "max" | "clamp" => (Takes::AnyNumbers, Gives::Widest),
        "not" => (Takes::AsGiven, Gives::Widest),
        "noise1" | "noise2" | "noise3" | "noise4" => {
            (Takes::Floats, Gives::Vector(Float, usize::from(name.as_bytes()["noise".len()] - b'0')))
        }
        "length" | "distance" | "dot" | "determinant" => (Takes::Floats, Gives::Vector(Float, 1)),
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" => {
            (Takes::AnyNumbers, Gives::Each(Bool))
        }
        "isnan" | "isinf" => (Takes::Floats, Gives::Each(Bool)),
        "any" | "all" => (Takes::AsGiven, Gives::Vector(Bool, 1)),
        "transpose" => (Takes::AsGiven, Gives::Transposed),
        "outerProduct" => (Takes::Floats, Gives::OuterProduct),
        "floatBitsToInt" => (Takes::Floats, Gives::Each(Int)),
        "floatBitsToUint" => (Takes::Floats, Gives::Each(Uint)),
        "intBitsToFloat" | "uintBitsToFloat" => (Takes::AsGiven, Gives::Each(Float)),
        "packHalf2x16" | "packUnorm2x16" | "packSnorm2x16" | "packUnorm4x8" | "packSnorm4x8" => {
            (Takes::Floats, Gives::Vector(Uint, 1))
        }
        "unpackHalf2x16" | "unpackUnorm2x16" | "unpackSnorm2x16" => (Takes::AsGiven, Gives::Vector(Float, 2)),
        "unpackUnorm4x8" | "unpackSnorm4x8" => (Takes::AsGiven, Gives::Vector(Float, 4)),
        "texture" | "textureProj" | "textureLod" | "textureProjLod" | "textureGrad" | "textureProjGrad" => {
            (Takes::Floats, Gives::Texel)
        }
        "textureOffset" | "textureProjOffset" => (Takes::FloatsAndOffset(2), Gives::Texel),
        "textureLodOffset" | "textureProjLodOffset" => (Takes::FloatsAndOffset(3), Gives::Texel),
        "textureGradOffset" | "textureProjGradOffset" => (Takes::FloatsAndOffset(4), Gives::Texel),
        "texelFetch" | "texelFetchOffset" => (Takes::AsGiven, Gives::Texel),
        "textureSize" => (Takes::AsGiven, Gives::Vector(Int, 2)),
        _ => return None,
    };
    Some(Signature { takes, gives })
}

impl Signature {
    /// `arguments` are already converted.
    pub(super) fn result(self, arguments: &[GlslType]) -> GlslType {
        let Some(&first) = arguments.first().filter(|_| !arguments.contains(&GlslType::UNKNOWN)) else {
            return GlslType::UNKNOWN;
        };
        match (self.gives, first.base, arguments.get(1).and_then(|second| second.length())) {
            (Gives::Widest, ..) => {
                arguments.iter().fold(first, |widest, it| if it.length() > widest.length() { *it } else { widest })
            }
            (Gives::Each(scalar), ..) => first.with_scalar(scalar),
            (Gives::Vector(scalar, length), ..) => GlslType::vector(scalar, length),
            (Gives::Texel, BaseType::Sampler(scalar), _) => GlslType::vector(scalar, 4),
            (Gives::Transposed, BaseType::Matrix { columns, rows }, _) => {
                BaseType::Matrix { columns: rows, rows: columns }.into()
            }
            (Gives::OuterProduct, BaseType::Vector(_, rows), Some(columns)) => {
                BaseType::Matrix { columns, rows }.into()
            }
            _ => GlslType::UNKNOWN,
        }
    }
}
