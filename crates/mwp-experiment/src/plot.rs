//! A table, drawn: a panel for each column, with our figure, its interval and the paper's figure on each row's line.

use std::io;

use itertools::Itertools;
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::table::{Cell, Run, Table};

const OURS: RGBColor = RGBColor(0, 114, 178);
const PAPER: RGBColor = RGBColor(213, 94, 0);
const FAINT: RGBColor = RGBColor(110, 110, 110);
const ROW_HEIGHT: u32 = 24;
const PANEL_WIDTH: u32 = 340;
/// The room above the panels, for the title and the legend.
const HEAD: u32 = 56;
/// The room in a panel for its title and its axis.
const FRAME: u32 = 80;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;
type Panel<'a> = (&'a str, Vec<&'a Cell<'a>>);

pub fn table(table: &Table<'_>) -> io::Result<String> {
    let labels = table.rows.iter().map(|row| row.title.to_owned()).collect_vec();
    let columns = table.columns.iter().enumerate();
    let panels = columns.map(|(index, title)| (*title, table.rows.iter().map(|row| &row.cells[index]).collect()));
    svg(table.title, &labels, &panels.collect_vec())
}

pub fn runs(runs: &[Run<'_>]) -> io::Result<String> {
    let cells = runs.iter().map(|run| &run.answers).collect_vec();
    let labels = cells.iter().map(|cell| format!("{}/{}", cell.data, cell.run.unwrap_or_default())).collect_vec();
    svg("All runs", &labels, &[("Right answers", cells)])
}

fn svg(title: &str, labels: &[String], panels: &[Panel<'_>]) -> io::Result<String> {
    let margin = 24 + 8 * labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).min(100) as u32;
    let width = (margin + PANEL_WIDTH * panels.len() as u32).max(24 + 9 * title.chars().count().min(150) as u32);
    let size = (width, HEAD + FRAME + ROW_HEIGHT * labels.len() as u32);
    let mut text = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut text, size).into_drawing_area(), title, margin, labels, panels);
    drawn.map_err(io::Error::other)?;
    Ok(text)
}

fn font(size: u32, side: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center))
}

fn draw(area: &Area<'_>, title: &str, margin: u32, labels: &[String], panels: &[Panel<'_>]) -> Drawn {
    area.fill(&WHITE)?;
    area.draw_text(title, &font(20, HPos::Left), (12, 18))?;
    area.draw(&Circle::new((18, 42), 4, OURS.filled()))?;
    area.draw_text("ours, with its 95% interval", &font(15, HPos::Left), (28, 42))?;
    if panels.iter().flat_map(|panel| &panel.1).any(|cell| cell.paper.is_some()) {
        area.draw(&Cross::new((220, 42), 4, PAPER.stroke_width(2)))?;
        area.draw_text("paper", &font(15, HPos::Left), (230, 42))?;
    }
    let parts = area.margin(HEAD, 0, margin, 0).split_evenly((1, panels.len()));
    for (index, (part, (title, cells))) in parts.iter().zip(panels).enumerate() {
        let heights = panel(part, title, cells)?;
        for (label, y) in labels.iter().zip(heights).filter(|_| index == 0) {
            area.draw_text(label, &font(16, HPos::Right), (margin as i32, y))?;
        }
    }
    area.present()
}

/// Returns how far down the page each row stands.
fn panel(area: &Area<'_>, title: &str, cells: &[&Cell<'_>]) -> Result<Vec<i32>, DrawingAreaErrorKind<io::Error>> {
    let interval = |cell: &Cell<'_>| cell.ours.as_ref().and_then(|ours| ours.interval);
    let highest = cells.iter().flat_map(|cell| [cell.paper, interval(cell).map(|it| it.1)]).flatten().reduce(f64::max);
    let right = highest.map_or(100.0, |highest| (110.0 * highest).clamp(1.0, 100.0));
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 17))
        .margin(4)
        .margin_left(14)
        .margin_right(20)
        .x_label_area_size(40)
        .build_cartesian_2d(0.0..right, 0.0..cells.len().max(1) as f64)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .disable_y_axis()
        .x_labels(6)
        .x_desc("%")
        .label_style(("sans-serif", 15))
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .draw()?;
    let height = |row: usize| (cells.len() - row) as f64 - 0.5;
    let plot = chart.plotting_area();
    for (row, cell) in cells.iter().enumerate() {
        let at = |share: f64| (100.0 * share, height(row));
        if let Some((accuracy, (low, high))) = cell.ours.as_ref().and_then(|ours| ours.accuracy.zip(ours.interval)) {
            plot.draw(&PathElement::new([at(low), at(high)], OURS.stroke_width(2)))?;
            plot.draw(&Circle::new(at(accuracy), 4, OURS.filled()))?;
        } else if cell.ours.is_none() {
            plot.draw(&Text::new("not run", (right / 50.0, height(row)), font(14, HPos::Left).color(&FAINT)))?;
        }
        if let Some(paper) = cell.paper {
            plot.draw(&Cross::new(at(paper), 4, PAPER.stroke_width(2)))?;
        }
    }
    Ok((0..cells.len()).map(|row| chart.backend_coord(&(0.0, height(row))).1).collect())
}
