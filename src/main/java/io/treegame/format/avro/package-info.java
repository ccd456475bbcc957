/**
 * Reads Avro queries in any writer's schema, from Kafka records and from container files, and
 * writes Avro results. Start at {@link io.treegame.format.avro.AvroDecoder} for records, or at
 * {@link io.treegame.format.avro.AvroContainer} for files. The package is internal. No public
 * signature here names a type of Avro's library, so that a job without Avro loads none of its
 * classes.
 */
@NullMarked
package io.treegame.format.avro;

import org.jspecify.annotations.NullMarked;
