/**
 * Reads Protobuf queries in any writer's schema, and writes results as the messages of {@code
 * treegame.proto}. Schemas arrive at run time, so there are no generated classes. Start at {@link
 * io.treegame.format.protobuf.ProtobufDecoder}; {@link io.treegame.format.protobuf.Meaning} has the
 * conventions by which a writer's fields become those of a query. The package is internal.
 */
@NullMarked
package io.treegame.format.protobuf;

import org.jspecify.annotations.NullMarked;
