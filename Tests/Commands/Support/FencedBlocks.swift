import Foundation

/// The code in one language that a page of the manual shows.
func blocks(_ language: String, in text: String) -> [String] {
  text.components(separatedBy: "```\(language)\n").dropFirst().map {
    $0.components(separatedBy: "```")[0]
  }
}
