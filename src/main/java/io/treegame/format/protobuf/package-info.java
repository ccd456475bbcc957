/** Internal. Protobuf: queries in any writer's schema, and results by {@code treegame.proto}. */
@NullMarked
package io.treegame.format.protobuf;

import org.jspecify.annotations.NullMarked;
