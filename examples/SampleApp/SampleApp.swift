import UIKit

/// Holds up each launch by the milliseconds in the bundle's file `delay`.
@MainActor func dawdle() {
  let text = try? String(contentsOfFile: Bundle.main.bundlePath + "/delay", encoding: .utf8)
  Thread.sleep(forTimeInterval: (text.flatMap { Double($0) } ?? 0) / 1000)
}

@main
final class SampleAppDelegate: NSObject, UIApplicationDelegate {
  func application(
    _ app: UIApplication, configurationForConnecting session: UISceneSession, options: UIScene.ConnectionOptions
  ) -> UISceneConfiguration {
    let configuration = UISceneConfiguration(name: nil, sessionRole: session.role)
    configuration.delegateClass = SampleSceneDelegate.self
    return configuration
  }
}

final class SampleSceneDelegate: NSObject, UIWindowSceneDelegate {
  var window: UIWindow?

  func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions) {
    window = (scene as? UIWindowScene).map { UIWindow(windowScene: $0) }
    window?.rootViewController = UIViewController()
    window?.makeKeyAndVisible()
  }

  /// UIKit calls this in a cold start and in a return.
  func sceneWillEnterForeground(_ scene: UIScene) { dawdle() }
}
