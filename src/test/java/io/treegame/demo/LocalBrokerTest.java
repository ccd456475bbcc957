package io.treegame.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LocalBrokerTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFreePortIsNotHandedOutAgainButCanBeListenedOn() throws IOException {
    List<Integer> ports = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      ports.add(LocalBroker.freePort());
    }

    assertThat(ports).doesNotHaveDuplicates();
    try (var server = new ServerSocket(ports.get(0), 1, InetAddress.getLoopbackAddress())) {
      assertThat(server.getLocalPort()).isEqualTo(ports.get(0));
    }
  }
}
