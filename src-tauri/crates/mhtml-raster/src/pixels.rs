//! Scales and mixes pixels.

use image::imageops::FilterType;
use image::{DynamicImage, Rgb, RgbImage};

/// What is transparent becomes white, as on the page. Dark lines would vanish in a dark file manager.
pub fn fit(picture: &DynamicImage, side: u32) -> RgbImage {
    let fitted = if picture.width().max(picture.height()) >= side {
        picture.thumbnail(side, side)
    } else {
        picture.resize(side, side, FilterType::Triangle)
    };
    let fitted = fitted.into_rgba8();
    RgbImage::from_fn(fitted.width(), fitted.height(), |x, y| {
        let [red, green, blue, alpha] = fitted.get_pixel(x, y).0;
        blend(Rgb([u8::MAX; 3]), [red, green, blue], alpha)
    })
}

pub fn blend(under: Rgb<u8>, over: [u8; 3], alpha: u8) -> Rgb<u8> {
    let (over_share, under_share) = (u16::from(alpha), u16::from(u8::MAX - alpha));
    Rgb(std::array::from_fn(|channel| {
        ((u16::from(over[channel]) * over_share + u16::from(under[channel]) * under_share) / 255)
            as u8
    }))
}
