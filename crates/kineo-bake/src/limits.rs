//! What the baker refuses, so that a damaged or hostile file fails at once and in little memory.

/// The largest file that is read, in bytes.
pub const FILE_BYTES: u64 = 1 << 29;
/// The most bytes that one compressed stream may unpack to.
pub const UNPACKED_BYTES: usize = 1 << 28;
/// The longest side of an image, in pixels.
pub const IMAGE_SIDE: u32 = 16_384;
/// The most pixels in one image: 8192 by 8192.
pub const IMAGE_PIXELS: u64 = 1 << 26;
/// The most pixels in all of a game's images, after trimming and dropping duplicates.
pub const TOTAL_PIXELS: u64 = 1 << 29;
/// The most frames in one sheet, or glyphs in one font.
pub const FRAMES: usize = 65_536;
/// The most pixels in all the frames of one sheet, before trimming.
pub const SHEET_PIXELS: u64 = 1 << 29;
/// The most cells in one layer of a map: 8192 by 8192.
pub const LAYER_CELLS: u64 = 1 << 26;
/// The most cells in all the layers of a map: sixteen layers of 4096 by 4096.
pub const MAP_CELLS: u64 = 1 << 28;
/// The most tiles in one tileset.
pub const TILESET_TILES: u64 = 1 << 18;
/// The most tiles in all the tilesets of a map.
pub const MAP_TILES: u64 = 1 << 20;
/// The most baked bytes in the objects of a map, with what they inherit from templates and tiles.
pub const OBJECT_BYTES: u64 = 1 << 26;
/// The most lines and curves in the glyphs that ship from one font.
pub const FONT_SEGMENTS: usize = 1 << 24;
/// The most pairs of one font's glyphs that are looked up for kerning.
pub const KERNING_PAIRS: u64 = 1 << 27;
/// The deepest nesting of XML elements, JSON or TOML values, and layer groups.
pub const NESTING: usize = 127;
/// The longest chain of files that refer to one another.
pub const REFERENCE_DEPTH: usize = 64;
/// The most tokens that a shader may read and make, with its includes and macros.
pub const SHADER_TOKENS: usize = 1 << 20;
/// The most numbers in one array or struct of a shader.
pub const SHADER_NUMBERS: u32 = 1 << 14;
/// The most bytes of uniforms in a shader: the smallest block that WebGL2 allows.
pub const UNIFORM_BYTES: usize = 16_384;
