package io.treegame.login;

import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.callback.CallbackHandler;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** A plug-in that finds its own credentials, as a cloud vendor's does. */
public final class VendorLoginModule extends PlainLoginModule {
  static final String PASSWORD = "known-to-the-plug-in";

  @Override
  public void initialize(
      Subject subject, CallbackHandler handler, Map<String, ?> state, Map<String, ?> options) {
    super.initialize(subject, handler, state, Map.of("username", "job", "password", PASSWORD));
  }
}
