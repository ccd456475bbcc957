/**
 * Internal. Talks to a schema registry with Confluent's REST API, to load the schemas that
 * producers wrote their values with and to register the schema of the results. A registry that is
 * down makes records wait, and never gets them rejected. Start reading at {@link
 * io.treegame.registry.SchemaRegistry}, which caches and retries; {@code RegistryClient} makes the
 * requests. A job without a registry loads none of these classes.
 */
@NullMarked
package io.treegame.registry;

import org.jspecify.annotations.NullMarked;
