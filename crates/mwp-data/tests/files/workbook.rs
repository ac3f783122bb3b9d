//! Builds xlsx files.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

pub fn text(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// A workbook of named sheets, each given as its cells. Style 1 is a date; `shared` is shared string 0.
pub fn workbook(sheets: &[(&str, String)], shared: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (n, (name, cells)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>"#);
        links += &format!(r#"<Relationship Id="s{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>"#);
        add(
            &format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"),
        );
    }
    let root = format!(r#"<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>"#.into());
    add("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>"));
    zip.finish().unwrap().into_inner()
}
