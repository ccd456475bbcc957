/**
 * Internal. Reads Avro queries and writes Avro results. No public signature here names a type of
 * Avro's library, so that a job without Avro loads none of its classes.
 */
@NullMarked
package io.treegame.format.avro;

import org.jspecify.annotations.NullMarked;
