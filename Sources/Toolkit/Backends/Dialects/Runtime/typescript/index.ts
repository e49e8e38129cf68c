// What callers use. Generated code imports internal.js.

export { DecodeError, EncodeError, WireError } from "./errors.js";
export { JsonNumber, type JsonObject, type JsonValue } from "./json-value.js";
export type { StreamDecoder, StreamOptions } from "./stream-decoder.js";
export type { Bytes } from "./text.js";
export { Timestamp } from "./timestamp.js";
export { type DataUri, type MedicalFloat, medicalFloatToNumber } from "./values.js";
export type { EncodeOptions } from "./writer.js";
