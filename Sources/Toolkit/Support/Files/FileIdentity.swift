#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Tells files apart, whatever paths and links lead to them.
package struct FileIdentity: Hashable {
  private let device: dev_t
  private let node: ino_t
  package let isFolder: Bool
  package let isRegular: Bool

  package init?(path: String) { self.init { stat(path, &$0) } }

  package init?(descriptor: Int32) { self.init { fstat(descriptor, &$0) } }

  /// It avoids `attributesOfItem`, which looks up owners' names, for which a static glibc loads libraries.
  private init?(_ ask: (inout stat) -> Int32) {
    var status = stat()
    guard ask(&status) == 0 else { return nil }
    (device, node) = (status.st_dev, status.st_ino)
    (isFolder, isRegular) = (status.st_mode & S_IFMT == S_IFDIR, status.st_mode & S_IFMT == S_IFREG)
  }
}
