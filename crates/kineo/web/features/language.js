// The languages of the player.
/* global hostOption */
/* exported hostLanguages */

/** The tags of the player's languages, best first, with commas between. */
function hostLanguages() {
  return hostOption('language') ?? navigator.languages.join();
}
