/**
 * Internal. Defines every setting once, and checks the values that users give. Start reading at
 * {@link io.treegame.config.Settings}, which lists them all. {@code StreamSettings} and {@code
 * RegistrySettings} hold the checked values that the rest of the program uses.
 */
@NullMarked
package io.treegame.config;

import org.jspecify.annotations.NullMarked;
