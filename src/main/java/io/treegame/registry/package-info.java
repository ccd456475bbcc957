/** A client of a schema registry with Confluent's REST API. Only a job that has one loads it. */
@NullMarked
package io.treegame.registry;

import org.jspecify.annotations.NullMarked;
