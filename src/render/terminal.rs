//! A scene as text. The characters tell everything; colour only adds to them.

use std::iter::repeat_n;

use super::blocks::{Block, Blocks, Mark, SOLID, Viewport};
use super::palette::{FLOOR, INK, PAPER, ROUTES, Rgb, TERMINAL_ROUTE, WALL};
use super::scales::{Bands, Numbers, ScaleBar, Weights};
use super::scene::Scene;
use crate::Direction::{self, Down, DownLeft, DownRight, Left, Right, UpLeft, UpRight};
use crate::{Directions, Movement};

/// What the border takes of the terminal, in each direction.
const BORDER: usize = 2;

/// The room that a text picture has, and whether it may use colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Terminal {
    columns: usize,
    lines: usize,
    colour: bool,
}

impl Terminal {
    /// A terminal without colour. One smaller than 40 columns or 10 lines is taken to be that size.
    pub fn new(columns: usize, lines: usize) -> Self {
        Self { columns: columns.max(40), lines: lines.max(10), colour: false }
    }

    /// Allows ANSI escape sequences for 256 colours.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

pub(super) fn draw(scene: &Scene, terminal: Terminal) -> String {
    let Terminal { columns, lines, colour } = terminal;
    let room = Room { columns: columns - BORDER, lines: lines - BORDER - key_lines(scene) };
    let viewport = Viewport::of(scene);
    // One character for a cell tells its weight or its cost, so a field without a route wins.
    let shows_weights = scene.has_route() || scene.field.is_none();
    let weights = Weights::of(scene.grid).filter(|weights| weights.vary() && shows_weights);
    let may_number = weights.is_none() && scene.smooth.is_empty();
    let mut picture = (may_number.then(|| numbered(scene, &viewport, room)).flatten())
        .unwrap_or_else(|| scaled(scene, &viewport, room, weights));
    if viewport.is_cropped {
        // Among the short entries, it never needs a line of its own.
        picture.key.insert(0, "cropped".to_owned());
    }
    picture.to_text(columns, colour)
}

/// Every cell's moves or cost. A route runs in gaps between the cells.
///
/// `None` without a field, or if it does not fit.
fn numbered(scene: &Scene, viewport: &Viewport, room: Room) -> Option<Picture> {
    let (numbers, gap) = (Numbers::of(scene)?, usize::from(scene.has_route()));
    let fits = |digits: usize| {
        viewport.cols.len() * (digits + 2 + gap) - gap <= room.columns
            && viewport.rows.len() * (1 + gap) - gap <= room.lines
    };
    let mut blocks = fits(1).then(|| Blocks::new(scene, viewport, 1, 1))?;
    blocks.add_bodies(scene);
    let costs = blocks.placed().filter_map(|(_, block)| block.cost()).chain([numbers.highest]);
    let digits = costs.map(|cost| numbers.text(cost).len()).max().filter(|&digits| fits(digits))?;
    let (width, heat) = (digits + 2, Some(numbers.heat(usize::MAX)));

    let cell = |block: Block| {
        let label = match (block.mark, block.cost().map(|cost| numbers.text(cost))) {
            (Some(Mark::Start), _) => "S".to_owned(),
            (Some(Mark::Goal), cost) => format!("G{}", cost.unwrap_or_default()),
            (Some(Mark::Via), cost) => format!("V{}", cost.unwrap_or_default()),
            (Some(Mark::Stop), cost) => format!("({}", cost.unwrap_or_else(|| "o".to_owned())),
            (None, _) if block.wall == SOLID => return vec![SOLID_WALL; width],
            (None, cost) => cost.unwrap_or_else(|| "·".to_owned()),
        };
        let [left, right] = [Left, Right].map(|side| beside(block, side, scene.movement));
        let padding = if left == '━' { left } else { ' ' };
        let before = repeat_n(padding, digits + 1 - label.chars().count());
        let after = if block.mark == Some(Mark::Stop) {
            ')'
        } else {
            sign(block).filter(|_| block.links == 0).unwrap_or(right)
        };
        before.chain(label.chars()).chain([after]).map(|c| Glyph::on(block, heat, c)).collect()
    };
    // A gap is a wall between walls, and otherwise goes with an open block beside it.
    let between = |around: &[Block], track: Option<char>| {
        let open = around.iter().find(|block| block.wall != SOLID || block.links != 0);
        open.map_or(SOLID_WALL, |&open| Glyph::on(open, heat, track.unwrap_or(' ')))
    };

    let rows: Vec<&[Block]> = blocks.by_row().collect();
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let below = rows.get(index + 1).filter(|_| gap > 0);
        let (mut line, mut under) = (Vec::new(), Vec::new());
        for (col, &block) in row.iter().enumerate() {
            line.extend(cell(block));
            if let Some(below) = below {
                let link = |at| (at == digits && block.links_to(Down)).then_some('┃');
                under.extend((0..width).map(|at| between(&[block, below[col]], link(at))));
            }
            if let Some(&next) = row.get(col + 1).filter(|_| gap > 0) {
                line.push(between(&[block, next], block.links_to(Right).then_some('━')));
                let slant = slant(block.links_to(DownRight), next.links_to(DownLeft));
                under.extend(below.map(|b| between(&[block, next, b[col], b[col + 1]], slant)));
            }
        }
        lines.push(line);
        lines.extend(below.map(|_| under));
    }
    let mut key = key_to_marks(scene, &blocks);
    key.push(
        if numbers.are_moves { "n moves to the cell" } else { "n cost of the cell" }.to_owned(),
    );
    key.extend(scene.has_route().then(|| "(n) stop".to_owned()));
    key.extend(scale_bar(scene, 1.0 / (width + gap) as f64));
    Some(Picture { lines, key })
}

/// A picture of any size: a block to a character, or to two where there is room, since a character
/// is twice as tall as it is wide.
fn scaled(scene: &Scene, viewport: &Viewport, room: Room, weights: Option<Weights>) -> Picture {
    let (rows, cols) = (viewport.rows.len(), viewport.cols.len());
    let least_col_step = cols.div_ceil(room.columns);
    let row_step = rows.div_ceil(room.lines).max(2 * least_col_step - 1);
    let col_step = least_col_step.max(row_step / 2);
    // A side that would shrink to almost nothing keeps a few blocks.
    let kept = |step: usize, cells: usize| step.min(cells.div_ceil(room.lines.min(4)));
    let (row_step, col_step) = (kept(row_step, rows), kept(col_step, cols));
    let exact = row_step == 1 && col_step == 1;
    let wide = row_step == col_step && 2 * cols.div_ceil(col_step) <= room.columns;

    let numbers = Numbers::of(scene);
    let heat = numbers.map(|numbers| numbers.heat(10));
    let digits = numbers.zip(heat).filter(|(numbers, _)| numbers.vary() && !scene.has_route());
    let shades = weights.map(|weights| weights.shades(10));
    let mut blocks = Blocks::new(scene, viewport, row_step, col_step);
    blocks.add_bodies(scene);
    let glyphs = |&block: &Block| {
        let digit = digits.and_then(|(_, heat)| Some(b'0' + heat.band(block)? as u8));
        // Letters, since a digit would be taken for the weight itself.
        let lettered = shades.filter(|_| block.weight() != Some(1.0) && block.wall < SOLID / 2);
        let letter = lettered.and_then(|shades| Some(b'a' + shades.band(block)? as u8));
        let ground = match digit.or(letter) {
            _ if block.is_under_body && block.wall == 0 => BODY,
            Some(character) => char::from(character),
            None => SHADES[usize::from(block.wall)],
        };
        let first = match block.mark {
            Some(Mark::Start) => 'S',
            Some(Mark::Goal) => 'G',
            Some(Mark::Via) => 'V',
            Some(Mark::Stop) if exact || block.ends_a_route => 'o',
            _ if block.links != 0 => track(block),
            _ if block.is_on_smooth => SMOOTH,
            _ => sign(block).unwrap_or(if exact && ground == ' ' { '·' } else { ground }),
        };
        let second =
            if SHADES[1..].contains(&first) { first } else { beside(block, Right, scene.movement) };
        [first, second]
            .into_iter()
            .take(1 + usize::from(wide))
            .map(move |c| Glyph::on(block, shades.or(heat), c))
    };
    let lines = blocks.by_row().map(|row| row.iter().flat_map(glyphs).collect()).collect();

    let mut key = key_to_marks(scene, &blocks);
    key.extend((exact && scene.has_route()).then(|| "o stop".to_owned()));
    key.extend(scene.smooth.get(1).map(|_| format!("{SMOOTH} smooth line")));
    if let Some((numbers, heat)) = digits.filter(|_| !exact || scene.flow.is_empty()) {
        key.push(format!("0-{} near to far ({})", heat.count - 1, numbers.highest_in_words()));
    }
    if let Some([lightest, heaviest]) = weights.map(Weights::in_words) {
        key.push(format!("a-j weight {lightest} to {heaviest}"));
    }
    if !exact {
        key.push(format!("scale 1:{col_step} across, 1:{row_step} down"));
    }
    key.extend(scale_bar(scene, col_step as f64 / if wide { 2.0 } else { 1.0 }));
    Picture { lines, key }
}

/// By the share of walls in a block.
const SHADES: [char; SOLID as usize + 1] = [' ', '░', '▒', '▓', '█'];
const BODY: char = '+';
const SMOOTH: char = '*';
const SOLID_WALL: Glyph = Glyph { character: SHADES[SOLID as usize], ink: WALL, ground: WALL };

/// By a block's straight links: 1 is right, 2 down, 4 left and 8 up.
const TRACKS: [char; 16] =
    [' ', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];
const SLANTS: [char; 3] = ['╲', '╱', '╳'];
/// Clockwise from the right.
const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
const ONE_EXIT: [char; 8] = ['▸', '◢', '▾', '◣', '◂', '◤', '▴', '◥'];
/// Several, or none.
const SOME_EXITS: char = '◆';

#[derive(Clone, Copy)]
struct Glyph {
    character: char,
    ink: Rgb,
    ground: Rgb,
}

impl Glyph {
    fn on(block: Block, bands: Option<Bands>, character: char) -> Self {
        let ground =
            bands.and_then(|bands| Some(bands.colour(bands.band(block)?))).unwrap_or(FLOOR);
        let (ink, ground) = match character {
            'S' | 'V' => (PAPER, INK),
            'G' => (PAPER, TERMINAL_ROUTE),
            '0'..='9' | 'a'..='j' | '.' | '-' | '·' | SMOOTH | SOME_EXITS => (INK, ground),
            _ if ARROWS.contains(&character) || ONE_EXIT.contains(&character) => (INK, ground),
            _ if SHADES.contains(&character) => (WALL, ground),
            _ if block.route_colour == 0 => (TERMINAL_ROUTE, ground),
            _ => (ROUTES[usize::from(block.route_colour)], ground),
        };
        Self { character, ink, ground }
    }
}

/// The route across a block.
fn track(block: Block) -> char {
    let falls = block.links_to(DownRight) || block.links_to(UpLeft);
    let rises = block.links_to(DownLeft) || block.links_to(UpRight);
    slant(falls, rises).unwrap_or(TRACKS[usize::from(block.links) % TRACKS.len()])
}

/// A diagonal that falls to the right, one that rises, or both.
fn slant(falls: bool, rises: bool) -> Option<char> {
    (usize::from(falls) + 2 * usize::from(rises)).checked_sub(1).map(|kind| SLANTS[kind])
}

/// What stands on the left or the right of a block's own character.
fn beside(block: Block, side: Direction, movement: Movement) -> char {
    let headings = block.mark.map(|mark| arrows(mark, movement)).unwrap_or_default();
    match headings[..] {
        [arrow] if side == Direction::Right => arrow,
        _ if block.links_to(side) => '━',
        _ if block.is_under_body => BODY,
        _ => ' ',
    }
}

fn arrows(mark: Mark, movement: Movement) -> Vec<char> {
    mark.headings(movement).into_iter().map(|way| ARROWS[way.octant()]).collect()
}

/// A block's flow, or else its exits.
fn sign(block: Block) -> Option<char> {
    let of_exits = |exits: Directions| match Vec::from_iter(exits.iter())[..] {
        [way] => ONE_EXIT[way.octant()],
        _ => SOME_EXITS,
    };
    block.flow.map(|way| ARROWS[way.octant()]).or(block.exits.map(of_exits))
}

/// The characters that fit inside the border.
#[derive(Clone, Copy)]
struct Room {
    columns: usize,
    lines: usize,
}

/// Lines of glyphs, and the entries of their key.
struct Picture {
    /// All of one length.
    lines: Vec<Vec<Glyph>>,
    key: Vec<String>,
}

impl Picture {
    fn to_text(&self, columns: usize, colour: bool) -> String {
        let rule = "─".repeat(self.lines[0].len());
        let mut text = format!("┌{rule}┐\n");
        for line in &self.lines {
            text.push('│');
            for run in line.chunk_by(|a, b| (a.ink, a.ground) == (b.ink, b.ground)) {
                if colour {
                    let [ink, ground] = [run[0].ink, run[0].ground].map(ansi_index);
                    text += &format!("\x1b[38;5;{ink};48;5;{ground}m");
                }
                text.extend(run.iter().map(|glyph| glyph.character));
            }
            text += if colour { "\x1b[0m│\n" } else { "│\n" };
        }
        text += &format!("└{rule}┘");

        const GAP: &str = "   ";
        let mut room = 0;
        for entry in &self.key {
            let width = entry.chars().count();
            let fits = GAP.len() + width <= room;
            room = if fits { room - GAP.len() } else { columns }.saturating_sub(width);
            text += if fits { GAP } else { "\n" };
            text += entry;
        }
        text + "\n"
    }
}

/// Enough lines for the scene's longest key on the narrowest terminal.
fn key_lines(scene: &Scene) -> usize {
    let has_headings =
        [Mark::Start, Mark::Goal].iter().any(|end| !end.headings(scene.movement).is_empty());
    let needs_a_line = [
        has_headings || !scene.body_places().is_empty(),
        scene.frame.is_some(),
        scene.grid.has_weights(),
        scene.grid.has_exits() || !scene.via.is_empty() || !scene.smooth.is_empty(),
    ];
    3 + needs_a_line.into_iter().filter(|&needs| needs).count()
}

/// The entries that every key begins with.
fn key_to_marks(scene: &Scene, blocks: &Blocks) -> Vec<String> {
    let ends = [(scene.starts, Mark::Start, "S start"), (scene.goals, Mark::Goal, "G goal")];
    let ends = ends.into_iter().filter(|(cells, ..)| !cells.is_empty()).map(|(_, mark, words)| {
        let arrows = String::from_iter(arrows(mark, scene.movement));
        format!("{words} {arrows}").trim_end().to_owned()
    });
    let body = scene.body_places().first().map(|_| format!("{BODY} body"));
    let via = scene.via.first().map(|_| "V via".to_owned());
    let exits = blocks.placed().find_map(|(_, block)| block.exits);
    let exits = exits.map(|_| format!("{}{SOME_EXITS} one way", ONE_EXIT[0]));
    ends.chain(via).chain(["█ wall".to_owned()]).chain(exits).chain(body).collect()
}

/// The key's entry for the scale, where a character is `cells` cells across.
fn scale_bar(scene: &Scene, cells: f64) -> Option<String> {
    const LONGEST: f64 = 20.0;
    let bar = ScaleBar::of(scene, cells, LONGEST)?;
    Some(format!("├{}┤ {}", "─".repeat(bar.length.round() as usize - 1), bar.text))
}

/// The nearest of the 256 colours.
fn ansi_index(Rgb([red, green, blue]): Rgb) -> u8 {
    anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).index()
}
