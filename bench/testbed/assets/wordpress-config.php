<?php
define('DB_NAME', 'site');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('SITE_SOCKET'));
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('SITE_ORIGIN'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', getenv('SITE_THEME'));
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';

function wp_mail() { return true; }
require_once ABSPATH . 'wp-includes/plugin.php';
if (!getenv('SITE_PASSWORD')) {
    function auth_redirect() {}
    add_filter('determine_current_user', fn($user) => is_admin() ? 1 : $user, 99);
}
// Some admin screens show pictures from wordpress.org.
header("Content-Security-Policy: default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:");
add_filter('locale', function ($locale) {
    $asked = str_replace('-', '_', explode(',', $_SERVER['HTTP_ACCEPT_LANGUAGE'] ?? 'en')[0]);
    foreach ([$asked, $asked . '_' . strtoupper($asked), ...get_available_languages()] as $name) {
        if (str_starts_with($name, $asked) && $asked !== 'en' && file_exists(WP_LANG_DIR . "/$name.mo")) return $name;
    }
    return $locale;
});
// Debian's translations are older than its WordPress, so they know some messages only by an earlier wording.
add_filter('gettext_with_context', fn($translated, $text) => with_earlier_wording($translated, $text), 10, 2);
add_filter('gettext', fn($translated, $text) => with_earlier_wording($translated, $text), 10, 2);
function with_earlier_wording($translated, $text) {
    $beginnings = [
        'Username or Email Address' => 'Username',
        'Please enter your username or email address.' => 'Please enter your username or email address.',
        'Registration confirmation will' => 'A password will be e-mailed',
        'Search Results for &#8220;' => 'Search results for &#8220;',
        'Search results for: ' => 'Search results for &#8220;',
        'Results for "' => 'Search results for &#8220;',
        '&larr; Go to' => '&larr; Back to',
    ];
    foreach ($translated === $text ? $beginnings : [] as $now => $earlier) {
        if (!str_starts_with($text, $now)) continue;
        $entries = get_translations_for_domain('default')->entries;
        ksort($entries);
        foreach ($entries as $key => $entry) if (str_starts_with($key, $earlier)) return $entry->translations[0];
    }
    return $translated;
}
add_action('init', fn() => remove_action('wp_head', 'print_emoji_detection_script', 7));
require_once ABSPATH . 'wp-settings.php';
