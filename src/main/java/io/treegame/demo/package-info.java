/** Internal. The local Kafka broker, and the demo that runs the job on it. */
@NullMarked
package io.treegame.demo;

import org.jspecify.annotations.NullMarked;
