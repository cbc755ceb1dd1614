//! A bar chart of ratios, on a logarithmic axis, as SVG.

use super::measure::figure;

const ROW: usize = 16;
const TOP: usize = 48;
const LABELS: f64 = 270.0;
const PER_DOUBLING: f64 = 60.0;

/// `bars` are labels, which must be free of markup, and ratios of at least 1.
pub fn bars(title: &str, bars: &[(&str, f64)]) -> String {
    let x = |ratio: f64| LABELS + PER_DOUBLING * ratio.log2().max(0.0);
    let doublings = bars.iter().map(|bar| bar.1.log2().ceil() as u32).max().unwrap_or(1);
    let (width, height) = (x(f64::from(1 << doublings)) + 50.0, TOP + ROW * bars.len() + 8);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='11'>\n\
         <rect width='100%' height='100%' fill='white'/>\n<text x='8' y='18' font-size='14'>{title}</text>\n"
    );
    for ratio in (0..=doublings).map(|doubling| 1_u32 << doubling) {
        let x = x(ratio.into());
        svg += &format!(
            "<path d='M{x} {}V{height}' stroke='#ddd'/><text x='{x}' y='{}' text-anchor='middle'>{ratio}x</text>\n",
            TOP - 4,
            TOP - 8
        );
    }
    for (row, &(label, ratio)) in bars.iter().enumerate() {
        let (y, end) = (TOP + ROW * row + ROW / 2, x(ratio).round());
        svg += &format!(
            "<text x='{}' y='{y}' dy='4' text-anchor='end'>{label}</text>\
             <path d='M{LABELS} {y}H{end}' stroke='#2b6cb0' stroke-width='11'/>\
             <text x='{end}' y='{y}' dx='4' dy='4'>{}</text>\n",
            LABELS - 6.0,
            figure(ratio)
        );
    }
    svg + "</svg>\n"
}
