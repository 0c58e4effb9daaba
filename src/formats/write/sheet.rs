//! The boxed card of the live screen, as text.

use std::io::{self, Write};

use super::Page;
use crate::card::{Grid, Layout, plain, summary};
use crate::series::Series;

/// Every game of the series that was begun, in boxes that fit `width` columns if any can.
pub fn sheets(out: &mut impl Write, series: &Series, width: usize) -> io::Result<()> {
    Page::all(series, true).try_for_each(|page| write(out, &page, width))
}

pub(super) fn write(out: &mut impl Write, page: &Page<'_>, width: usize) -> io::Result<()> {
    if !page.is_first {
        writeln!(out)?;
    }
    writeln!(out, " {}", page.heading())?;
    for row in Grid::new(&page.card, &Layout::printed(&page.card, width)).rows {
        writeln!(out, "{}", plain(&row))?;
    }
    for leaves in page.card.round.entries().filter_map(summary::leaves) {
        writeln!(out, " {leaves}")?;
    }
    summary::result(page.card.round).map_or(Ok(()), |result| writeln!(out, " {result}"))
}
