//! The routes along which an action moves a node.

use super::change::{Goal, lerp};
use glam::{DVec2, Vec2};

/// The route to a goal. Its points are absolute for `Goal::To`, and relative to the start for `Goal::By`.
#[derive(Clone)]
pub(super) enum Path {
    Line,
    Jumps {
        height: f32,
        count: u32,
    },
    Bezier {
        controls: [Vec2; 2],
    },
    /// A cardinal spline that ends at the goal. It starts at `first`, or with `None` where the node is.
    Spline {
        first: Option<Vec2>,
        waypoints: Box<[Vec2]>,
        tension: f32,
    },
}

impl Path {
    #[inline]
    pub fn point(&self, from: DVec2, goal: Goal, t: f64) -> DVec2 {
        let origin = if matches!(goal, Goal::By(_)) { from } else { DVec2::ZERO };
        let to = goal.end(from);
        let place = |point: Vec2| origin + point.as_dvec2();
        match self {
            _ if t == 1.0 => to,
            Self::Line => lerp(from, to, t),
            &Self::Jumps { height, count } => {
                let hop = (t * f64::from(count)).fract();
                lerp(from, to, t) + DVec2::Y * 4.0 * f64::from(height) * hop * (1.0 - hop)
            }
            &Self::Bezier { controls: [first, second] } => bezier([from, place(first), place(second), to], t),
            Self::Spline { first, waypoints, tension } => {
                let along = t * (waypoints.len() + 1) as f64;
                // Where an ease overshoots, cocos2d-x's spline goes on into segments between copies of its end point.
                let extra_segments = if first.is_some() { 2 } else { 0 };
                let segment = (along as isize).clamp(-extra_segments, waypoints.len() as isize + extra_segments);
                let [a, b, c, d] = [-2, -1, 0, 1].map(|step| match usize::try_from(segment + step) {
                    Ok(index) => waypoints.get(index).copied().map_or(to, place),
                    Err(_) => first.map_or(from, place),
                });
                let reach = (1.0 - f64::from(*tension)) / 6.0;
                bezier([b, b + (c - a) * reach, c - (d - b) * reach, c], along - segment as f64)
            }
        }
    }

    /// The goal and the route of the move that undoes this one. `None` if that depends on where the node starts.
    pub fn reverse(&self, goal: Goal) -> Option<(Goal, Self)> {
        let backwards = |points: &[Vec2], shift: Vec2| points.iter().rev().map(|point| point - shift).collect();
        match (goal, self) {
            (Goal::To(to), &Self::Spline { first: Some(first), ref waypoints, tension }) => {
                let waypoints = backwards(waypoints, Vec2::ZERO);
                Some((Goal::to(first), Self::Spline { first: Some(to.as_vec2()), waypoints, tension }))
            }
            (Goal::To(_), _) => None,
            (Goal::By(by), _) => {
                let end = by.as_vec2();
                let path = match self {
                    Self::Bezier { controls: [first, second] } => {
                        Self::Bezier { controls: [second - end, first - end] }
                    }
                    // As in cocos2d-x, a spline that began with a leap is shifted by it, so as to end at the start.
                    &Self::Spline { first, ref waypoints, tension } => {
                        let waypoints = backwards(waypoints, end + first.unwrap_or_default());
                        Self::Spline { first: first.map(|first| -first), waypoints, tension }
                    }
                    Self::Line | Self::Jumps { .. } => self.clone(),
                };
                Some((Goal::By(-by), path))
            }
        }
    }
}

fn bezier([a, b, c, d]: [DVec2; 4], t: f64) -> DVec2 {
    let rest = 1.0 - t;
    rest.powi(3) * a + 3.0 * rest * t * (rest * b + t * c) + t.powi(3) * d
}
