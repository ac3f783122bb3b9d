//! The loss and accuracy of a run, drawn.

use plotters::{coord::Shift, prelude::*};

use super::EpochMetrics;

const TRAINING: RGBColor = RGBColor(0, 114, 178);
const VALIDATION: RGBColor = RGBColor(213, 94, 0);

type Curve<'a> = (&'a str, RGBColor, fn(&EpochMetrics) -> Option<f64>);
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn svg(history: &[EpochMetrics]) -> std::io::Result<String> {
    let mut text = String::new();
    draw(&SVGBackend::with_string(&mut text, (960, 380)).into_drawing_area(), history)
        .map_err(std::io::Error::other)?;
    Ok(text)
}

fn draw(area: &DrawingArea<SVGBackend<'_>, Shift>, history: &[EpochMetrics]) -> Drawn {
    area.fill(&WHITE)?;
    let (left, right) = area.split_horizontally(480);
    let losses: [Curve<'_>; 2] =
        [("training", TRAINING, |m| Some(m.loss)), ("validation", VALIDATION, |m| m.validation_loss)];
    panel(&left, "Loss per problem", history, &losses)?;
    panel(
        &right,
        "Answer accuracy (%)",
        history,
        &[("validation", VALIDATION, |m| Some(100.0 * m.validation_accuracy))],
    )?;
    area.present()
}

fn panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    title: &str,
    history: &[EpochMetrics],
    curves: &[Curve<'_>],
) -> Drawn {
    let top = curves.iter().flat_map(|curve| history.iter().filter_map(curve.2)).fold(0.1, f64::max);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(44)
        .build_cartesian_2d(1..history.len().max(2), 0.0..1.05 * top)?;
    chart
        .configure_mesh()
        .x_desc("Epoch")
        .label_style(("sans-serif", 15))
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .draw()?;
    for &(name, colour, value) in curves {
        let points = history.iter().filter_map(|metrics| Some((metrics.epoch, value(metrics)?)));
        let line = chart.draw_series(LineSeries::new(points, colour.stroke_width(2)).point_size(2))?;
        line.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2)));
    }
    chart.configure_series_labels().label_font(("sans-serif", 15)).background_style(WHITE.mix(0.8)).draw()
}
