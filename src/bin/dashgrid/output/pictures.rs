//! `--show` and `--draw`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use dashgrid::render::{Scene, Terminal};
use terminal_size::{Height, Width, terminal_size_of};

use super::save::{Drafts, ending_in, has_extension};
use crate::exit::Failure;

/// Columns and lines, when the output is not a terminal.
const PAGE: (u16, u16) = (100, 60);
/// Left free below a picture for the summary and the prompt.
const SPARE_LINES: u16 = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct PictureArgs {
    /// Draw it in the terminal, scaled down to fit
    #[arg(long)]
    show: bool,

    /// Draw it in FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_parser = ending_in(["svg", "png"]))]
    draw: Option<PathBuf>,
}

impl PictureArgs {
    pub(crate) fn are_wanted(&self) -> bool {
        self.show || self.draw.is_some()
    }

    pub(crate) fn draw(
        &self,
        scene: Scene,
        map: &Path,
        drafts: &mut Drafts,
    ) -> Result<(), Failure> {
        let Some(path) = &self.draw else { return Ok(()) };
        // Pictures get shared, and the folders above the map are nobody else's business.
        let title = map.file_name().unwrap_or_default().to_string_lossy();
        let scene = scene.with_title(&title);
        drafts.write(path, &|out| match has_extension(path, "svg") {
            true => out.write_all(scene.to_svg().as_bytes()),
            false => scene.write_png(out),
        })
    }

    pub(crate) fn show(&self, scene: Scene) -> Result<(), Failure> {
        if !self.show {
            return Ok(());
        }
        let size = terminal_size_of(io::stdout());
        let (columns, lines) = size.map_or(PAGE, |(Width(across), Height(down))| (across, down));
        let terminal = Terminal::new(columns.into(), lines.saturating_sub(SPARE_LINES).into())
            .with_colour(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
        anstream::stdout().write_all(scene.to_text(terminal).as_bytes()).map_err(Failure::output)
    }
}
