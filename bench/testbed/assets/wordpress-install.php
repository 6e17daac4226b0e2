<?php
// Installs WordPress in the working folder, and fills it with the site on standard input.
$site = json_decode(stream_get_contents(STDIN), true);
(new mysqli('localhost', 'root', '', '', 0, getenv('SITE_SOCKET')))->query('CREATE DATABASE site');
define('WP_INSTALLING', true);
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install($site['name'], 'editor', 'editor@site.example', true, '', getenv('SITE_PASSWORD') ?: wp_generate_password());
foreach ([1, 2, 3] as $sample) wp_delete_post($sample, true);
kses_remove_filters();

update_option('blogdescription', $site['tagline']);
update_option('show_avatars', 0);
update_option('users_can_register', 1);
$wp_rewrite->set_permalink_structure($site['permalinks']);
$category = wp_insert_term($site['category'], 'category', ['slug' => 'news'])['term_id'];
$menu = wp_create_nav_menu('Main');
set_theme_mod('nav_menu_locations', ['primary' => $menu]);

foreach ($site['entries'] as $entry) {
    $id = wp_insert_post($entry + ['post_status' => 'publish', 'post_author' => 1, 'post_category' => [$category]]);
    foreach ($entry['terms'] ?? [] as $taxonomy => $names) wp_set_object_terms($id, $names, $taxonomy);
    foreach ($entry['comments'] ?? [] as $text) {
        wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => 'A member', 'comment_content' => $text]);
    }
    if ($entry['post_type'] !== 'page' || ($entry['unlisted'] ?? false)) continue;
    wp_update_nav_menu_item($menu, 0, [
        'menu-item-object-id' => $id,
        'menu-item-object' => 'page',
        'menu-item-type' => 'post_type',
        'menu-item-status' => 'publish',
    ]);
}
// The first request builds the rules afresh.
delete_option('rewrite_rules');
