package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class IdleJobIT extends OnProxiedBroker {
  @Test
  void sendsAtMostThreeAdminRequestsASecond() throws Exception {
    Job job = pipeline.create(2).startAt(proxy.address()).awaitReady();
    pipeline.send("a", Pipeline.GOOD);
    await()
        .until(
            () ->
                job.sum("treegame_queries_total") == 1
                    && job.series("treegame_lag_records").size() == 2);
    int before = proxy.adminRequests.get();
    await()
        .atMost(Duration.ofSeconds(15))
        .during(Duration.ofSeconds(12))
        .until(() -> proxy.adminRequests.get() - before <= 36);
    System.out.println("admin requests in 12 s: " + (proxy.adminRequests.get() - before));
    assertThat(proxy.adminRequests.get()).as("it still watches the cluster").isGreaterThan(before);
  }
}
