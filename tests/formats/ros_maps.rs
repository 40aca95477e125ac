use std::fs;

use dashgrid::format::{Map, MapFormat, MapOptions, Note, ReadError};
use dashgrid::{Cell, Coords, Frame};
use image::{GrayAlphaImage, ImageFormat};

use super::images::encoded;
use super::support::{assert_refused, options, picture, saved_forms};

const YAML: &str = "\
image: room.png
resolution: 0.25
origin: [-1.5, 2, 0.5]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
";

/// Loads `yaml` beside a row of the greys 0, 50, 150, 205 and 254, then a see-through 254.
fn load(yaml: impl AsRef<[u8]>, options: MapOptions) -> Result<Map, ReadError> {
    let pixels = vec![0, 255, 50, 255, 150, 255, 205, 255, 254, 255, 254, 254];
    let image = GrayAlphaImage::from_raw(6, 1, pixels).unwrap().into();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("room.png"), encoded(&image, ImageFormat::Png)).unwrap();
    fs::write(folder.path().join("room.yaml"), yaml).unwrap();
    let mut map = options.open(folder.path().join("room.yaml"))?;
    // Taken, so that maps from different folders can be compared.
    assert_eq!(map.image_path.take(), Some(folder.path().join("room.png")));
    Ok(map)
}

/// The row of cells, with `?` for those that are unknown.
fn cells(yaml: &str) -> String {
    let [closed, opened] =
        ["", "unknown"].map(|written| load(yaml, options(written)).unwrap().grid.to_string());
    closed.trim().chars().zip(opened.chars()).map(|(a, b)| if a == b { a } else { '?' }).collect()
}

#[test]
fn pixels_follow_the_mode() {
    assert_eq!(cells(YAML), "##??.?");
    assert_eq!(cells(&YAML.replace("negate: 0", "negate: True")), ".??##?");
    assert_eq!(cells(&format!("{YAML}mode: Scale")), "###..?");
    assert_eq!(cells(&format!("{YAML}mode: scale").replace("0.196", "0.19")), "####.?");
    assert_eq!(cells(&format!("{YAML}mode: \"RAW\"")), ".#????");
    assert_eq!(cells(&format!("{YAML}mode: raw").replace("negate: 0", "negate: 1")), ".#????");
}

#[test]
fn both_thresholds_are_inclusive() {
    let negated = YAML.replace("negate: 0", "negate: 1").replace("0.196", "0");
    assert_eq!(cells(&negated), ".??##?");
    assert_eq!(cells(&YAML.replace("0.65", "1")), "#???.?");
}

#[test]
fn grey_205_is_unknown_whatever_the_thresholds() {
    let lax = YAML.replace("0.196", "0.25");
    assert_eq!(cells(&lax), "##??.?");
    assert_eq!(load(&lax, options("")).unwrap().notes, [Note::Grey205IsUnknown, Note::YawApplied]);
    assert_eq!(load(&lax, options("unknown")).unwrap().notes, [Note::YawApplied]);
}

#[test]
fn partly_occupied_cells_are_closed_or_weighed() {
    let [raw, scale] = ["raw", "scale"].map(|mode| format!("{YAML}mode: {mode}"));
    let weighed = |yaml: &str, written| load(yaml, options(written)).map(|map| picture(&map));
    assert_eq!(weighed(&raw, "occupancy_weight=9").unwrap(), ".(5)####");
    assert_eq!(weighed(&raw, "occupancy_weight=9 unknown").unwrap(), ".(5)....");
    assert_eq!(weighed(&scale, "occupancy_weight=101").unwrap(), "##(49)..#");
    assert_refused(weighed(YAML, "occupancy_weight=9"), "", "`trinary`");
    let why = load(&scale, options("")).unwrap().why_closed;
    let is_partial = |col| why.of(Cell::new(0, col)).to_string().contains("partly occupied");
    assert_eq!([1, 2, 5].map(is_partial), [false, true, false]);
}

#[test]
fn every_form_of_the_yaml_gives_the_same_map() {
    let clean = load(YAML, MapOptions::new()).unwrap();
    assert_eq!(
        (clean.format, clean.frame()),
        (MapFormat::Ros, Frame::new(0.25, [-1.5, 2.0], 0.5).ok())
    );
    assert_eq!(clean.notes, [Note::YawApplied]);
    assert_eq!(load(YAML.replace("0.5]", "0]"), MapOptions::new()).unwrap().notes, []);

    let mut forms = saved_forms(YAML);
    forms.extend([
        ("a block list", YAML.replace(" [-1.5, 2, 0.5]", "\n  - -1.5\n  - 2\n  - 5e-1").into()),
        ("one mapping", format!("{{{}}}", YAML.trim().replace('\n', ", ")).into()),
        ("comments", format!("# 1 2 3\n---\n{}...\n", YAML.replace('\n', " # why\n")).into()),
        ("other keys", format!("robot: {{image: x, size: [[1], 2]}}\n{YAML}").into()),
        ("a number in quotes", YAML.replace("0.25", "'0.25'").into()),
        ("a second document", format!("{YAML}---\nnegate: 1\n").into()),
        ("an alias", format!("a: &a 0.5\n{}", YAML.replace("0.5]", "*a]")).into()),
    ]);
    for (name, bytes) in forms {
        assert_eq!(load(bytes, MapOptions::new()).as_ref(), Ok(&clean), "{name}");
    }
}

#[test]
fn faults_are_placed_and_named() {
    for (right, wrong, place, cause) in [
        ("room.png", "gone.png", "1:1", "gone.png: "),
        ("room.png", "room.yaml", "1:1", "expected a PNG"),
        ("image: room.png\n", "", "1:1", "`image`"),
        ("0.25", "0", "2:13", "resolution: expected a number from 0.00001"),
        ("-1.5", "1e300", "3:1", "origin must be within"),
        ("0.25", "0,25", "2:13", "found `0,25`"),
        ("0.25", "nan", "2:13", "found `nan`"),
        (", 0.5]", "]", "3:9", "invalid length 2"),
        ("0.5]", "east]", "3:19", "found `east`"),
        ("0.5]", "0.5", "3:19", "cannot read the YAML"),
        ("negate: 0", "negate:", "4:8", "negate: expected 0, 1"),
        ("negate: 0", "negate: 2", "4:9", "found `2`"),
        ("negate: 0", "negate: 0\nnegate: 1", "5:1", "duplicate field `negate`"),
        ("negate: 0", "negate: 0\nmode: fuzzy", "5:7", "found `fuzzy`"),
        ("0.196", "19.6", "6:14", "from 0 to 1"),
    ] {
        assert_refused(load(YAML.replace(right, wrong), MapOptions::new()), place, cause);
    }
}

#[test]
fn nesting_and_aliases_cost_nothing() {
    let refusal = |yaml: String| load(yaml, MapOptions::new()).unwrap_err().to_string();
    assert_eq!(cells(&format!("x:\n{}\n{YAML}", "- ".repeat(30_000))), cells(YAML));
    assert!(refusal(format!("image: {}", "[".repeat(60_000))).contains("opening brackets"));
    assert!(refusal(YAML.replace("[-1.5,", "&me [*me,")).contains("room.yaml:3:9"));

    let mut doubling = String::from("a0: &a0 [x, x]\n");
    for level in 1..200 {
        doubling += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    assert_eq!(cells(&format!("{doubling}{YAML}")), cells(YAML));
    assert!(refusal(doubling + &YAML.replace("[-1.5, 2, 0.5]", "*a199")).contains("origin"));
}

#[test]
fn a_supplied_image_opens_no_path() {
    let yaml = YAML.replace("room.png", "/no/such/room.pgm");
    let mut asked = Vec::new();
    let map = MapOptions::new().read_with_image(yaml.as_bytes(), |name| {
        asked.push(name.to_owned());
        Ok("P2 2 1 255 0 254".as_bytes())
    });
    assert_eq!(map.unwrap().grid.to_string(), "#.\n");
    assert_eq!(asked, ["/no/such/room.pgm"]);

    let missing = |_: &str| Err::<&[u8], _>(std::io::Error::other("not sent"));
    let read = |text: &str| MapOptions::new().read_with_image(text.as_bytes(), missing);
    assert_refused(read(YAML), "1:1", "room.png: not sent");
    assert_eq!(read(".#").unwrap().format, MapFormat::Text);
}

/// A ROS map from rows of `.` and `#`, and the numbers of its frame.
fn framed(rows: &[String], [resolution, x, y, yaw]: [f64; 4], options: &MapOptions) -> Map {
    let yaml = YAML.replace("0.25", &resolution.to_string());
    let yaml = yaml.replace("-1.5, 2, 0.5", &format!("{x}, {y}, {yaw}"));
    let greys = rows.concat().replace('.', " 254").replace('#', " 0").replace('?', " 205");
    let image = format!("P2 {} {} 255{greys}", rows[0].len(), rows.len());
    options.read_with_image(yaml.as_bytes(), |_| Ok(image.as_bytes())).unwrap()
}

/// The centre of a cell, and the two vectors from it to the middle of a side.
fn square(map: &Map, cell: Cell) -> [[f64; 2]; 3] {
    let frame = map.frame().unwrap();
    let (sin, cos) = frame.yaw().sin_cos();
    let [a, b] = [cos, sin].map(|part| part * frame.resolution() / 2.0);
    [Coords::Metres(frame).point(cell, &map.grid), [a, b], [-b, a]]
}

/// How deeply two squares overlap, by the separating axis theorem.
fn overlap([p, a, b]: [[f64; 2]; 3], [q, c, d]: [[f64; 2]; 3]) -> f64 {
    let depth = |[x, y]: [f64; 2]| {
        let along = |[u, v]: [f64; 2]| (u * x + v * y).abs() / x.hypot(y);
        [a, b, c, d].map(along).iter().sum::<f64>() - along([p[0] - q[0], p[1] - q[1]])
    };
    [a, b, c, d].map(depth).into_iter().fold(f64::INFINITY, f64::min)
}

#[test]
fn a_keep_out_mask_closes_every_cell_that_its_walls_overlap() {
    let floor = vec![".".repeat(11); 9];
    let zones = ["#..##", "?...#", ".#..."].map(String::from);
    let cells =
        |rows, cols| (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)));
    for map_yaw in [0.0, 0.4] {
        for frame in [
            [0.5, 0.0, 0.0, 0.0],
            [0.500_000_1, 1.0, 0.5, 0.0],
            [1.0, 1.0, 0.0, 0.0],
            [0.13, 2.2, 1.9, 0.0],
            [1.7, -2.1, -0.6, 0.0],
            [0.8, 3.0, 0.3, 1.1],
            [2.3, 6.0, 5.0, 3.0],
            [1.0, 99.0, 0.0, 0.0],
        ] {
            let mut map = framed(&floor, [0.5, 0.0, 0.0, map_yaw], &MapOptions::new());
            let mask = framed(&zones, frame, &MapOptions::for_keep_out());
            map.keep_out(&mask).unwrap();
            for cell in cells(9, 11) {
                let walls = cells(3, 5).filter(|wall| zones[wall.row].as_bytes()[wall.col] == b'#');
                let depths = walls.map(|wall| overlap(square(&map, cell), square(&mask, wall)));
                let depth = depths.fold(0.0, f64::max);
                let is_sliver = (1e-5..1e-3).contains(&depth);
                assert!(is_sliver || map.grid.is_open(cell) == (depth < 1e-5), "{cell} {frame:?}");
            }
        }
    }
}

#[test]
fn a_mask_without_a_frame_must_be_the_map_s_size() {
    let mut map = Map::read("#..".as_bytes()).unwrap();
    let mask = |text: &str| MapOptions::for_keep_out().read(text.as_bytes()).unwrap();
    assert_refused(map.keep_out(&mask("##")), "", "1 high and 3 wide, found one 1 high and 2 wide");
    let mut framed = framed(&["...".into()], [1.0, 0.0, 0.0, 0.0], &MapOptions::new());
    assert_refused(map.keep_out(&framed), "", "without a frame");
    assert_refused(framed.keep_out(&mask("...")), "", "with a frame");
    map.keep_out(&mask("..#")).unwrap();
    let why = [0, 2].map(|col| map.why_closed.of(Cell::new(0, col)).to_string());
    assert_eq!(why, ["is a wall", "is closed by a keep-out mask"]);
}
