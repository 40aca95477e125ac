//! Scenes as text, SVG and PNG.

use dashgrid::generate::{Family, Recipe};
use dashgrid::render::{Scene, Terminal};
use dashgrid::{Cell, Field, Grid, Query, Route, RunLimit, Solver};

struct Solved {
    grid: Grid,
    query: Query,
    route: Option<Route>,
    field: Field,
}

impl Solved {
    fn new(family: Family, rows: usize, cols: usize, k: u64) -> Self {
        let map = Recipe::new(family, rows, cols).generate().unwrap();
        let query = Query::between(map.start, map.goal).with_run_limit(RunLimit::new(k).unwrap());
        let route = Solver::new().route(&map.grid, &query).unwrap().into_route();
        let field = Solver::new().field(&map.grid, &query).unwrap();
        Self { grid: map.grid, query, route, field }
    }

    fn plain(&self) -> Scene<'_> {
        Scene::new(&self.grid).with_query(&self.query)
    }

    fn whole(&self) -> Scene<'_> {
        self.plain().with_route(self.route.as_ref()).with_field(&self.field)
    }
}

fn odd_shapes() -> impl Iterator<Item = Solved> {
    let sizes = [(1, 1), (1, 2), (3, 5), (1, 5000), (5000, 1), (2, 1400), (45, 7), (130, 90)];
    let families = [Family::Sealed, Family::Maze, Family::Spiral];
    sizes.into_iter().flat_map(move |(rows, cols)| families.map(|f| Solved::new(f, rows, cols, 3)))
}

fn lines(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_route_is_legible_without_colour() {
    let snake = Solved::new(Family::Snake, 3, 4, 2);
    let drawn = snake.plain().with_route(snake.route.as_ref()).to_text(Terminal::new(80, 24));
    let key = "S start   G goal   █ wall   o stop";
    let stops_early = ["┌────────┐", "│S━o━━━o │", "│██████┃ │", "│G━━━o━o │", "└────────┘", key];
    // Where a leg of three cells is cut is a tie, so only the number of stops is fixed.
    assert_eq!(drawn.replace('o', "━"), lines(&stops_early).replace('o', "━"));
    assert_eq!(drawn.matches('o').count(), lines(&stops_early).matches('o').count());
}

#[test]
fn a_small_field_shows_every_number() {
    let snake = Solved::new(Family::Snake, 3, 3, 2);
    let field = snake.plain().with_field(&snake.field).to_text(Terminal::new(80, 24));
    let expected = ["┌─────────┐", "│ S  1  1 │", "│██████ 2 │", "│G3  3  2 │", "└─────────┘"];
    assert!(field.starts_with(&lines(&expected)), "{field}");

    let both = snake.whole().to_text(Terminal::new(80, 24));
    let expected = [
        "┌───────────┐",
        "│ S━━━1━━(1)│",
        "│         ┃ │",
        "│███████  2 │",
        "│         ┃ │",
        "│G3━━━3━━(2)│",
        "└───────────┘",
    ];
    assert!(both.starts_with(&lines(&expected)), "{both}");
}

#[test]
fn text_fits_the_terminal_at_every_shape() {
    for solved in odd_shapes() {
        for (columns, lines) in [(40, 10), (80, 24), (211, 57)] {
            for scene in [solved.whole(), solved.whole().with_route(None), solved.plain()] {
                let text = scene.to_text(Terminal::new(columns, lines));
                assert!(text.lines().count() <= lines, "{text}");
                assert!(text.lines().all(|line| line.chars().count() <= columns), "{text}");
                assert!(text.lines().nth(1).unwrap().contains('S'), "{text}");
            }
        }
    }
}

#[test]
fn a_boundless_terminal_scales_nothing() {
    let solved = Solved::new(Family::Rooms, 30, 90, 3);
    let on = |side| solved.whole().to_text(Terminal::new(side, side));
    assert_eq!(on(usize::MAX), on(10_000));
}

#[test]
fn a_thin_wall_survives_scaling() {
    let grid = Grid::from_fn(400, 400, |cell| cell.row != 200).unwrap();
    let text = Scene::new(&grid).to_text(Terminal::new(80, 24));
    assert_eq!(text.lines().filter(|line| line.contains("░░░░")).count(), 1, "{text}");
}

#[test]
fn a_scaled_route_has_a_stop_only_where_it_ends_short_of_a_goal() {
    let maze = Solved::new(Family::Maze, 301, 301, 3);
    let stops = |scene: Scene| {
        let text = scene.to_text(Terminal::new(80, 24));
        text.lines().filter(|line| line.starts_with('│')).collect::<String>().matches('o').count()
    };
    let without_goal = Query::starting_at(maze.query.starts()[0]);
    assert_eq!([stops(maze.whole()), stops(maze.whole().with_query(&without_goal))], [0, 1]);
}

#[test]
fn a_wide_margin_of_walls_is_cropped_but_never_an_end() {
    let room = |cell: Cell| (300..302).contains(&cell.row) && (100..103).contains(&cell.col);
    let grid = Grid::from_fn(400, 400, room).unwrap();
    let query = Query::starting_at(Cell::new(300, 100));
    let field = Solver::new().field(&grid, &query).unwrap();
    let scene = Scene::new(&grid).with_query(&query).with_field(&field);
    let text = scene.to_text(Terminal::new(80, 24));
    let expected = ["│███████████████│", "│███ S  1  1 ███│", "│███ 1  2  2 ███│"];
    assert!(text.contains(&lines(&expected)) && text.contains("cropped"), "{text}");
    assert_eq!(scene.to_svg().matches(">2</text>").count(), 2);

    let in_the_margin = query.clone().with_goals([Cell::new(0, 0)]);
    let text = scene.with_query(&in_the_margin).to_text(Terminal::new(40, 10));
    assert!(text.contains("│G") && text.lines().count() <= 10, "{text}");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let rooms = Solved::new(Family::Rooms, 9, 9, 3);
    let terminal = Terminal::new(80, 24);
    let coloured = rooms.whole().to_text(terminal.with_colour(true));
    let mut pieces = coloured.split('\x1b');
    let mut stripped = pieces.next().unwrap().to_owned();
    stripped.extend(pieces.map(|piece| piece.split_once('m').unwrap().1));
    assert_ne!(stripped, coloured);
    assert_eq!(stripped, rooms.whole().to_text(terminal));
}

#[test]
fn an_svg_is_well_formed_and_compact_at_every_shape() {
    for solved in odd_shapes() {
        let svg = solved.whole().to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().filter(|node| node.is_element()).count() < 500);
        for side in ["width", "height"] {
            let pixels: u32 = document.root_element().attribute(side).unwrap().parse().unwrap();
            assert!((80..1400).contains(&pixels), "{side} {pixels}");
        }
    }
}

#[test]
fn a_title_stays_text() {
    let grid = Grid::new(2, 2).unwrap();
    let svg = Scene::new(&grid).with_title("</title><a href='x'>&amp; ]]> 图\u{1b}\0").to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><a href='x'>&amp; ]]> 图\u{fffd}\u{fffd}"));
}

#[test]
fn what_lies_off_the_grid_is_left_out() {
    let (large, small) = (Solved::new(Family::Open, 30, 30, 2), Grid::new(2, 2).unwrap());
    let far = Query::starting_at(Cell::new(usize::MAX, 7));
    let scene = Scene::new(&small).with_query(&far).with_route(large.route.as_ref());
    assert_eq!(scene.to_svg(), Scene::new(&small).to_svg());
    assert!(scene.with_field(&large.field).to_text(Terminal::new(0, 0)).contains("│  1   2 │"));
}

/// Dark pixels are walls to the image reader, so a picture of a bare grid reads back as that grid.
#[cfg(feature = "image")]
#[test]
fn a_png_puts_every_wall_in_its_place() {
    let grid = Solved::new(Family::Random, 7, 700, 1).grid;
    let mut png = Vec::new();
    Scene::new(&grid).with_title("图\0").write_png(&mut png).unwrap();
    let pixels = dashgrid::format::Map::read(&png[..]).unwrap().grid;

    let margin = (pixels.cols() - grid.cols()) / 2;
    let height = (pixels.rows() - 2 * margin) / grid.rows();
    let seen = Grid::from_fn(7, 700, |Cell { row, col }| {
        pixels.is_open(Cell::new(margin + row * height, margin + col))
    });
    assert_eq!(seen.unwrap(), grid);
}

#[cfg(feature = "image")]
#[test]
fn a_png_is_the_size_of_its_svg() {
    for (rows, cols) in [(1, 1), (3, 5), (1, 5000), (5000, 1), (12, 300)] {
        let maze = Solved::new(Family::Maze, rows, cols, 2);
        let mut png = Vec::new();
        maze.whole().write_png(&mut png).unwrap();
        let pixels = dashgrid::format::Map::read(&png[..]).unwrap().grid;
        let size = format!(r#"width="{}" height="{}" viewBox"#, pixels.cols(), pixels.rows());
        assert!(maze.whole().to_svg().contains(&size));
    }
}
