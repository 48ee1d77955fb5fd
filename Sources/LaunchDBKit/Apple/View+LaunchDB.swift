#if canImport(SwiftUI)
  import SwiftUI

  extension View {
    /// Put this on the root view. It reports the first frame, and the links that SwiftUI gives to `onOpenURL`.
    @MainActor
    public func reportingLaunches(to launchDB: LaunchDB) -> some View {
      onOpenURL { launchDB.opened(by: .openedURL($0)) }.onAppear { launchDB.launches.firstFrameAfterDrawing() }
    }
  }
#endif
