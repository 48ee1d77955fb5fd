import LaunchModel

/// The values of the dimension `duration_bucket`. Each includes its lower bound.
package enum DurationBucket: String, CaseIterable, Sendable {
  case underQuarterSecond = "0-250"
  case underHalfSecond = "250-500"
  case underOneSecond = "500-1000"
  case underTwoSeconds = "1000-2000"
  case underFourSeconds = "2000-4000"
  case longer = "4000+"

  package init(milliseconds: Double) {
    self =
      switch milliseconds {
      case ..<250: .underQuarterSecond
      case ..<500: .underHalfSecond
      case ..<1000: .underOneSecond
      case ..<2000: .underTwoSeconds
      case ..<4000: .underFourSeconds
      default: .longer
      }
  }
}
