extension RandomAccessCollection where Index == Int {
  /// The first index whose element is late enough, or the end. All the later elements must be late enough too.
  @inlinable package func partitioningIndex(where isLateEnough: (Element) -> Bool) -> Int {
    var range = startIndex..<endIndex
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = isLateEnough(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
    }
    return range.lowerBound
  }
}
