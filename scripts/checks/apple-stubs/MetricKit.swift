@_exported import Foundation

public final class MXMetricPayload: NSObject {
  public func jsonRepresentation() -> Data { Data([]) }
}

public protocol MXMetricManagerSubscriber: NSObjectProtocol {
  func didReceive(_ payloads: [MXMetricPayload])
}
