package io.treegame.query;

/** Reads the entries of a JSON list of positive numbers and nulls. */
final class EntryScanner {
  /** Starts after the [ and returns the position after the ], or -1 if the list is not ordinary. */
  int scan(byte[] bytes, int at, int end, Query query) {
    while (true) {
      at = afterSpaces(bytes, at, end);
      int start = at;
      int value = 0;
      if (end - at > 4
          && bytes[at] == 'n'
          && bytes[at + 1] == 'u'
          && bytes[at + 2] == 'l'
          && bytes[at + 3] == 'l') {
        at += 4;
      } else {
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
          value = value * 10 + bytes[at++] - '0';
        }
        if (at == start || at - start > 9 || bytes[start] == '0') {
          return -1;
        }
      }
      query.addEntry(value);
      at = afterSpaces(bytes, at, end);
      if (at == end || bytes[at] != ',') {
        return at < end && bytes[at] == ']' ? at + 1 : -1;
      }
      at++;
    }
  }

  static int afterSpaces(byte[] bytes, int at, int end) {
    while (at < end
        && bytes[at] <= ' '
        && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
      at++;
    }
    return at;
  }
}
