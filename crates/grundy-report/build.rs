//! Takes the widths of the letters out of the font, so that a program that writes only SVG, such as
//! the page's engine, need not carry the outlines.

#[cfg(feature = "figures")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let face = ttf_parser::Face::parse(dejavu::sans::regular(), 0)?;
    let width = |glyph| face.glyph_hor_advance(glyph).unwrap_or(0);
    let letters =
        (char::MIN..=char::MAX).filter_map(|own| Some((own as u32, width(face.glyph_index(own)?))));
    let text = format!(
        "const UNITS_PER_EM: u16 = {};\nconst MISSING_WIDTH: u16 = {};\nstatic WIDTHS: &[(u32, u16)] = &{:?};\n",
        face.units_per_em(),
        width(Default::default()),
        Vec::from_iter(letters)
    );
    std::fs::write(std::path::Path::new(&std::env::var("OUT_DIR")?).join("widths.rs"), text)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

#[cfg(not(feature = "figures"))]
fn main() {}
