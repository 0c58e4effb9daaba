//! Any tables, as text or as a page.

use std::io::{self, Write};

use maud::html;

use super::{sheet, web_page};
use crate::wording::table::{Table, Tables};

pub fn text(out: &mut impl Write, tables: &Tables) -> io::Result<()> {
    writeln!(out, "{}", tables.heading)?;
    tables.tables.iter().try_for_each(|table| text_table(out, table))?;
    tables.notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))
}

pub fn text_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "\n{}\n{}", table.title, table.lines(sheet::WIDTH).join("\n"))
}

pub fn page(tables: &Tables) -> String {
    let body = html! {
        article.tables {
            header { h1 { (tables.heading) } }
            @for table in &tables.tables { (web_page::table(table)) }
            @for note in &tables.notes { p.note { (note) } }
        }
    };
    web_page::document(&tables.heading, &body)
}
