import UIKit

/// The number in a file of the bundle, which is how `prove` makes its builds differ.
func milliseconds(in file: String) -> Int {
  (try? String(contentsOfFile: Bundle.main.bundlePath + "/" + file, encoding: .utf8)).flatMap { Int($0) } ?? 0
}

/// Holds up each launch.
@MainActor func dawdle() { Thread.sleep(forTimeInterval: Double(milliseconds(in: "delay")) / 1000) }

/// Holds up the first launch on data that another build wrote.
@MainActor func migrate() {
  let migration = milliseconds(in: "migration")
  if let stored = UserDefaults.standard.string(forKey: "schema"), stored != String(migration) {
    Thread.sleep(forTimeInterval: Double(migration) / 1000)
  }
  UserDefaults.standard.set(String(migration), forKey: "schema")
}

@main
final class SampleAppDelegate: NSObject, UIApplicationDelegate {
  func application(_ app: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?)
    -> Bool
  {
    migrate()
    return true
  }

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
