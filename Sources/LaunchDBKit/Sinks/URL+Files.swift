import Foundation
import LaunchSystem

extension URL {
  init(forKitFile name: String, in directory: FileManager.SearchPathDirectory) {
    let files = FileManager.default
    self = (files.urls(for: directory, in: .userDomainMask).first ?? files.temporaryDirectory).appendingPathComponent(
      name)
  }

  /// Empty if there is no such file, and nil if there is one that can't be read, as while data protection locks it.
  var contentsOrEmpty: [UInt8]? {
    do {
      return try Descriptor(path: path, .read).readToEnd()
    } catch {
      return (error as? SystemError)?.isMissingFile == true ? [] : nil
    }
  }
}
