// In the JSON that stands for CBOR or protobuf, an integer key is "#7", and what JSON lacks is an object with one of
// these keys. A text key that starts with one of the two signs has it twice.
export const BYTES_KEY = "$bytes";
export const FLOAT_KEY = "$float";
export const SIMPLE_KEY = "$simple";
export const MISFIT_KEY = "$misfit";
export const TAG_KEY = "$tag";
export const CONTENT_KEY = "value";

/** A reader finds it before each such object, so that no struct or map can take that for its own. */
export const ITEM_MARK = "\x7f";
