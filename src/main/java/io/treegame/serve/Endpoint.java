package io.treegame.serve;

import io.treegame.http.Reply;
import io.treegame.output.Slice;

/** What a POST route makes of a request's body. Several threads call it. */
interface Endpoint {
  Reply answer(Slice body);

  /** Returns the reply to a body over the limit, which has not been read to its end. */
  Reply tooLarge(int maxBytes);
}
