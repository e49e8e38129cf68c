// Generated from Specs/ by .ci/embed-specs. Do not edit.
// swift-format-ignore-file

let builtInSpecs: [(name: String, text: String)] = [
]
