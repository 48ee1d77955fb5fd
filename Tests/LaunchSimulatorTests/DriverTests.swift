import LaunchModel
import LaunchSimulator
import Testing

@testable import LaunchTestSupport

/// How long an opening is waited for, by a simulated device's clock.
@Suite struct DriverTests {
  @Test(arguments: [(EventType.lifecycle, true), (.track, false)])
  func readyIsAwaitedOnceItHasBeenAMilestone(type: EventType, isAwaited: Bool) throws {
    let device = FakeDevice(.init(launchNoise: 0), seed: 1) { _, _ in 1 }
    let settings = Driver.Settings()
    let driver = Driver(
      AppBundle(path: "a", bundleID: "com.example.shop", executable: "Shop"), on: device, settings: settings)
    var ready = Event.Attributes(type: type)
    ready.ownName = "Ready"
    device.nextWords = Event(ready)
    _ = try driver.open(Scenario(url: nil, from: .cold))

    let start = device.now
    #expect(try driver.open(Scenario(url: nil, from: .cold)).problem == nil)
    #expect((device.now - start >= settings.timeout) == isAwaited)
  }
}
