//! The hidden rows of an .xlsx, and whether its formulas were worked out.

use std::collections::HashMap;

use super::{Archive, Survey, attribute, each_element};
use crate::formats::read::ReadError;

pub(super) fn survey(archive: &mut Archive<'_>) -> Result<Survey, ReadError> {
    let is_true = |value: Option<String>| matches!(value.as_deref(), Some("1" | "true"));
    let (mut survey, mut sheet_ids, mut parts) = (Survey::default(), Vec::new(), HashMap::new());
    each_element(archive, "xl/workbook.xml", |element| {
        survey.is_uncalculated |= is_true(attribute(element, "fullCalcOnLoad"));
        if element.local_name().as_ref() == "sheet" {
            sheet_ids.push(attribute(element, "r:id"));
        }
        Ok(())
    })?;
    each_element(archive, "xl/_rels/workbook.xml.rels", |element| {
        parts.insert(attribute(element, "Id"), attribute(element, "Target").unwrap_or_default());
        Ok(())
    })?;
    for (index, part) in sheet_ids.iter().map(|id| parts.get(id)).enumerate() {
        let Some(part) = part else { continue };
        let hidden = survey.hidden_rows.entry(index).or_default();
        each_element(archive, &format!("xl/{}", part.trim_start_matches("/xl/")), |element| {
            if element.local_name().as_ref() == "row" && is_true(attribute(element, "hidden")) {
                let line = attribute(element, "r").and_then(|line| line.parse::<u32>().ok());
                hidden.extend(line.map(|line| line.saturating_sub(1)..line));
            }
            Ok(())
        })?;
    }
    Ok(survey)
}
