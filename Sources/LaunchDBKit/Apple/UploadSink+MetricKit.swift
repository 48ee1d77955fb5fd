#if canImport(MetricKit) && os(iOS)
  import MetricKit

  extension UploadSink {
    /// Call this from `MXMetricManagerSubscriber`'s `didReceive(_:)`.
    public func forward(_ payloads: [MXMetricPayload]) {
      for payload in payloads { forward(metricKitPayload: payload.jsonRepresentation()) }
    }
  }
#endif
