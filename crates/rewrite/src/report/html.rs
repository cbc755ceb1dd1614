//! The report as one page that loads nothing else. All text from the input goes through [`Escaped`].

use std::fmt::{self, Display, Formatter};

use super::digest::{Digest, Kept, RuleUses, grouped, line_and_column, listed};
use super::lanes::{self, Row};
use super::{BlockReport, Sketch, SketchOp};

/// Browsers slow down past this many rows in one drawing.
const MOST_ROWS: usize = 10_000;
const MOST_PLACES: usize = 200;
/// Lanes past the last share it.
const MOST_LANES: usize = 16;
const LANE_WIDTH: usize = 10;
/// As in the style sheet.
const ROW_HEIGHT: usize = 20;

pub(super) struct Page<'r>(pub(super) Digest<'r>);

struct Escaped<T>(T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
        let escape = |text: String, (special, entity)| text.replace(special, entity);
        f.write_str(&entities.into_iter().fold(self.0.to_string(), escape))
    }
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let digest = &self.0;
        let file = Escaped(digest.file);
        writeln!(
            f,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{file}: shirr report</title>\n<style>\n{}</style>\n\
             <h1>Optimisation report for <code>{file}</code></h1>\n<div class=\"pair\">",
            include_str!("page.css")
        )?;
        table(
            f,
            "Summary",
            &[],
            digest.facts().into_iter().map(|(label, value)| [label.into(), value]),
        )?;
        let by_name = digest.by_name().into_iter().map(|(name, [before, after])| {
            let [ops_before, ops_after] = [before.0, after.0].map(|count| count.to_string());
            [name.into(), ops_before, grouped(before.1), ops_after, grouped(after.1)]
        });
        table(f, "Cost by op", &["Op", "#Before", "#Cost", "#After", "#Cost"], by_name)?;
        writeln!(f, "</div>")?;

        for (position, block) in digest.report.blocks.iter().enumerate() {
            self.block(f, block, position == 0)?;
        }

        let rules = digest.rules.iter().map(|RuleUses { rule, count, places }| {
            [rule.to_string(), count.to_string(), listed(places, MOST_PLACES)]
        });
        table(f, "Rules used", &["Rule", "#Uses", "Lines and columns"], rules)?;
        let kept = digest.kept.iter().map(|Kept { op, reason }| {
            let place = line_and_column(digest.position(op.loc));
            [place, op.name.into(), op.ty.to_string(), grouped(op.cost), reason.clone()]
        });
        table(f, "Conversions kept", &["At", "Op", "Result", "#Cost", "Why"], kept)?;
        writeln!(f, "<script>\n{}</script>\n</html>", include_str!("page.js"))
    }
}

/// A section that holds a table. A `#` before a heading aligns its column as numbers.
fn table<const N: usize>(
    f: &mut Formatter<'_>,
    title: &str,
    headings: &[&str],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> fmt::Result {
    write!(f, "<section><h2>{title}</h2>")?;
    if rows.len() == 0 {
        return writeln!(f, "<p>None.</p></section>");
    }
    let class = |column: usize| match headings.get(column) {
        Some(heading) if heading.starts_with('#') => " class=\"number\"",
        _ => "",
    };
    write!(f, "<table>\n<tr>")?;
    for (column, heading) in headings.iter().enumerate() {
        write!(f, "<th{}>{}", class(column), heading.trim_start_matches('#'))?;
    }
    for row in rows {
        write!(f, "\n<tr>")?;
        for (column, cell) in row.iter().enumerate() {
            write!(f, "<td{}>{}", class(column), Escaped(cell))?;
        }
    }
    writeln!(f, "\n</table></section>")
}

impl Page<'_> {
    fn block(&self, f: &mut Formatter<'_>, block: &BlockReport, is_first: bool) -> fmt::Result {
        let BlockReport { title, before, after, .. } = block;
        let is_large_share = before.cost() > self.0.before / 4;
        writeln!(
            f,
            "<details{}><summary><h2><code>{}</code></h2> at {}</summary>\n\
             <p class=\"key\"><span class=\"contraction\">contraction</span> \
             <span class=\"conversion\">layout conversion</span> \
             <span class=\"other\">other work</span> <span class=\"free\">free</span> \
             Bars are on one square-root scale. Click an op to find its source line on both sides.\
             </p>\n<div class=\"pair\">",
            if is_first || is_large_share { " open" } else { "" },
            Escaped(title),
            line_and_column(self.0.position(block.loc)),
        )?;
        let dearest = before.ops.iter().chain(&after.ops).map(|op| op.cost).fold(1, u64::max);
        self.graph(f, "Before", before, dearest)?;
        self.graph(f, "After", after, dearest)?;
        writeln!(f, "</div></details>")
    }

    fn graph(
        &self,
        f: &mut Formatter<'_>,
        title: &str,
        sketch: &Sketch,
        dearest: u64,
    ) -> fmt::Result {
        let all = lanes::rows(sketch);
        let rows = &all[..all.len().min(MOST_ROWS)];
        write!(
            f,
            "<figure><figcaption><b>{title}</b> {} ops, cost {}",
            all.len(),
            grouped(sketch.cost())
        )?;
        if rows.len() < all.len() {
            write!(f, "; the first {MOST_ROWS} are drawn")?;
        }
        writeln!(f, "</figcaption><div class=\"graph\">")?;
        edges(f, rows)?;
        writeln!(f, "<ol>")?;
        for &Row { op, constants, .. } in rows {
            let line = self.0.position(op.loc).map_or(String::new(), |at| at.line.to_string());
            let (name, detail, ty) = (Escaped(op.name), Escaped(&op.detail), op.ty.to_string());
            let shape = Escaped(ty.replace("tensor<", "").replace("tuple<", "").replace('>', ""));
            writeln!(
                f,
                "<li class=\"{}\" title=\"{name} {detail} : {}; constants read: {constants}\">\
                 <span><b>{name}</b> {detail}</span><span>{shape}</span>\
                 <span style=\"--bar:{:.0}%\">{}</span><span>{line}</span>",
                class_of(op),
                Escaped(&ty),
                100.0 * (op.cost as f64 / dearest as f64).sqrt(),
                grouped(op.cost),
            )?;
        }
        writeln!(f, "</ol></div></figure>")
    }
}

fn class_of(op: &SketchOp) -> &'static str {
    match op {
        SketchOp { cost: 0, .. } => "free",
        SketchOp { is_contraction: true, .. } => "contraction",
        SketchOp { is_conversion: true, .. } => "conversion",
        _ => "other",
    }
}

/// A dot for each row, and a line down each input's lane that bends into its user's dot.
fn edges(f: &mut Formatter<'_>, rows: &[Row<'_>]) -> fmt::Result {
    let x = |row: &Row<'_>| LANE_WIDTH * (1 + row.lane.min(MOST_LANES - 1));
    let y = |position: usize| ROW_HEIGHT * position + ROW_HEIGHT / 2;
    let width = LANE_WIDTH + rows.iter().map(x).max().unwrap_or(0);
    write!(f, "<svg width=\"{width}\" height=\"{}\"><path d=\"", ROW_HEIGHT * rows.len())?;
    for (position, row) in rows.iter().enumerate() {
        let (end_x, end_y) = (x(row), y(position));
        for &input in &row.inputs {
            let (lane, bend) = (x(&rows[input]), end_y - ROW_HEIGHT / 2);
            write!(f, "M{lane} {}V{bend}Q{lane} {end_y} {end_x} {end_y}", y(input))?;
        }
    }
    writeln!(f, "\"/>")?;
    for (position, row) in rows.iter().enumerate() {
        let class = class_of(row.op);
        writeln!(
            f,
            "<circle class=\"{class}\" cx=\"{}\" cy=\"{}\" r=\"3.5\"/>",
            x(row),
            y(position)
        )?;
    }
    writeln!(f, "</svg>")
}
