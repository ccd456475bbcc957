/** Internal. Kafka client settings, admin calls, failure classes and the dead-letter format. */
@NullMarked
package io.treegame.kafka;

import org.jspecify.annotations.NullMarked;
