//! Pen strokes for the few characters in a picture, so that a PNG needs no font.

use super::shape::{DIGIT_HEIGHT, DIGIT_WIDTH, Point};

/// A stroke runs from its first point to its last, and bends towards each one between. The points
/// lie in a box that is 12 across and 20 down.
type Stroke = &'static [(i8, i8)];

const BOX_MIDDLE: Point = [6.0, 10.0];
/// The box's 20, and the width of the pen.
const INKED_HEIGHT: f32 = 22.0;

fn strokes(character: char) -> &'static [Stroke] {
    match character {
        '-' => &[&[(2, 11), (10, 11)]],
        '.' => &[&[(6, 19), (6, 20)], &[(7, 19), (7, 20)]],
        '0' => &[&[(6, 0), (12, 0), (12, 20), (0, 20), (0, 0), (6, 0)]],
        '1' => &[&[(2, 4), (7, 0)], &[(7, 0), (7, 20)]],
        '2' => &[&[(1, 4), (2, 0), (11, 0), (11, 9), (6, 14), (0, 20)], &[(0, 20), (12, 20)]],
        '3' => &[
            &[(1, 3), (3, 0), (11, 0), (11, 9), (5, 9)],
            &[(5, 9), (12, 9), (12, 20), (2, 20), (0, 17)],
        ],
        '4' => &[&[(9, 20), (9, 0)], &[(9, 0), (0, 14)], &[(0, 14), (12, 14)]],
        '5' => &[
            &[(11, 0), (2, 0)],
            &[(2, 0), (1, 9)],
            &[(1, 9), (3, 7), (12, 7), (12, 20), (2, 20), (0, 17)],
        ],
        '6' => &[&[(10, 1), (8, 0), (0, 0), (0, 20), (12, 20), (12, 8), (1, 8), (0, 13)]],
        '7' => &[&[(0, 0), (12, 0)], &[(12, 0), (4, 20)]],
        '8' => &[
            &[(6, 9), (11, 9), (11, 0), (1, 0), (1, 9), (6, 9)],
            &[(6, 9), (12, 9), (12, 20), (0, 20), (0, 9), (6, 9)],
        ],
        '9' => &[&[(2, 19), (4, 20), (12, 20), (12, 0), (0, 0), (0, 12), (11, 12), (12, 7)]],
        'G' => &[&[(13, 3), (11, 0), (-2, 0), (-2, 20), (14, 20), (14, 11)], &[(14, 11), (7, 11)]],
        'S' => &[&[(12, 3), (10, 0), (0, 0), (0, 9), (12, 11), (12, 20), (2, 20), (0, 17)]],
        'c' => &[&[(11, 8), (9, 6), (0, 6), (0, 20), (9, 20), (11, 18)]],
        'e' => &[&[(0, 13), (12, 13)], &[(12, 13), (12, 6), (0, 6), (0, 20), (9, 20), (11, 18)]],
        'g' => &[
            &[(11, 6), (11, 21), (11, 26), (3, 26), (1, 24)],
            &[(11, 10), (9, 6), (0, 6), (0, 19), (9, 19), (11, 15)],
        ],
        'h' => &[&[(1, 0), (1, 20)], &[(1, 11), (2, 6), (11, 6), (11, 11), (11, 20)]],
        'i' => &[&[(6, 6), (6, 20)], &[(6, 0), (6, 1)]],
        'm' => &[
            &[(-4, 6), (-4, 20)],
            &[(-4, 11), (-3, 6), (4, 6), (4, 11), (4, 20)],
            &[(4, 11), (5, 6), (12, 6), (12, 11), (12, 20)],
        ],
        'o' => &[&[(6, 6), (12, 6), (12, 20), (0, 20), (0, 6), (6, 6)]],
        's' => &[&[(10, 8), (8, 6), (0, 6), (0, 12), (10, 14), (10, 20), (2, 20), (0, 18)]],
        't' => &[&[(4, 1), (4, 14), (4, 20), (10, 20)], &[(0, 6), (10, 6)]],
        'v' => &[&[(0, 6), (6, 20)], &[(6, 20), (12, 6)]],
        'w' => {
            &[&[(-2, 6), (2, 20)], &[(2, 20), (6, 8)], &[(6, 8), (10, 20)], &[(10, 20), (14, 6)]]
        }
        _ => &[],
    }
}

/// The lines that spell `text` around `centre`.
pub(super) fn lines(text: &str, centre: Point, size: f32) -> impl Iterator<Item = Vec<Point>> {
    let (unit, advance) = (size * DIGIT_HEIGHT / INKED_HEIGHT, size * DIGIT_WIDTH);
    let first = centre[0] - advance * (text.len() as f32 - 1.0) / 2.0;
    text.chars().enumerate().flat_map(move |(index, character)| {
        let middle = [first + advance * index as f32, centre[1]];
        let place = move |&(x, y): &(i8, i8)| {
            each_axis(|axis| middle[axis] + (f32::from([x, y][axis]) - BOX_MIDDLE[axis]) * unit)
        };
        strokes(character)
            .iter()
            .map(move |stroke| curve(&Vec::from_iter(stroke.iter().map(place))))
    })
}

/// A chain of parabolas that meet halfway between the inner points.
fn curve(points: &[Point]) -> Vec<Point> {
    const STRETCHES_IN_A_BEND: u8 = 5;
    let last = points.len() - 1;
    let mut line = vec![points[0]];
    for bend in 1..last {
        let (from, towards, next) = (line[line.len() - 1], points[bend], points[bend + 1]);
        let to = if bend + 1 == last { next } else { part_way(towards, next, 0.5) };
        line.extend((1..=STRETCHES_IN_A_BEND).map(|stretch| {
            let share = f32::from(stretch) / f32::from(STRETCHES_IN_A_BEND);
            part_way(part_way(from, towards, share), part_way(towards, to, share), share)
        }));
    }
    line.push(points[last]);
    line
}

fn part_way(from: Point, to: Point, share: f32) -> Point {
    each_axis(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn each_axis(value: impl Fn(usize) -> f32) -> Point {
    [value(0), value(1)]
}
