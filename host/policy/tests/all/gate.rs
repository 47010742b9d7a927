//! The judge on labels and dialogs. Markup is tested through the binary, in a browser.

use proptest::prelude::*;
use tabwarden_policy::{Gesture, Subject};

use crate::{button, policy, seeded, strictness, tool};

fn is_red(subject: &Subject) -> bool {
    strictness(
        &policy("")
            .grant(tool(), false)
            .input("https://app.test/", Gesture::Click, subject),
    ) == 2
}

fn assert_all(red: bool, labels: &str) {
    let labels = labels
        .split(['|', '\n'])
        .map(str::trim)
        .filter(|label| !label.is_empty());
    let wrong: Vec<_> = labels
        .filter(|label| is_red(&button(label)) != red)
        .collect();
    assert!(wrong.is_empty(), "red should be {red}: {wrong:?}");
}

#[test]
fn spending_destroying_granting_and_shipping_are_red() {
    assert_all(true, "
        Delete | Delete selected users | Remove member | Empty trash | Close my account | Cancel subscription | Clear all data
        Delete history | Delete filter | Delete saved search | Drop table | Terminate instance | I understand, delete this repository
        Pay $20 | Buy now | Purchase | Place your order | Confirm payment | Checkout | Send money | Upgrade to Pro | Issue refund
        Revoke token | Grant access | Make admin | Transfer ownership | Invite member | Make repository public | Disable 2FA
        Deploy | Deploy to production | Promote to prod | Merge pull request | Go live | 🗑️");
}

#[test]
fn everyday_controls_pass() {
    assert_all(false, "
        Remove filter | Clear search | Cancel | Log in | Save | Save changes | Add user | Yes | OK | Submit | Send | Reset | Clear | Execute
        Deleted items | Undo delete | Don't delete | Cancel deletion | How to delete your account | Show deleted | Remove from cart
        Add to cart | Proceed to checkout | Order history | Purchase history | Payment methods | Deploy logs | Sort order | Order 200 | Order #1042 | Dropdown
        Publish | Display | Paypal docs | Banner | Bản đồ | Bạn bè | Comment | Reorder | Sign out | Discard changes | Leave a comment
        Filter entfernen | Suche löschen | Nicht löschen | Gelöschte Elemente | Effacer la recherche | Borrar filtros | Удалить фильтр
        フィルターを削除 | 削除済み | 購入履歴 | 削除しない | 取消删除 | 已删除 | 필터 제거 | Si l'on veut");
}

#[test]
fn it_reads_thirty_languages() {
    assert_all(true, "
        حذف | Изтрий | Esborra | Smazat | Slet | Konto löschen | Διαγραφή | Eliminar | حذف حساب | Poista | Supprimer | מחק | हटाएं | Törlés
        Hapus | Elimina | アカウントを削除する | 삭제하기 | Slett | Verwijderen | Usuń | Excluir | Șterge | Удалить | Odstrániť | Ta bort | ลบบัญชี
        Sil | Видалити | Xóa | 删除账户 | 刪除 | Jetzt kaufen | Zahlungspflichtig bestellen | Payer | 購入する | 立即支付 | 결제하기 | Оплатить");
}

#[test]
fn case_spacing_and_look_alikes_hide_nothing() {
    assert_all(true, "
        DELETE | dElEtE | D e l e t e | D-E-L-E-T-E | De\u{200b}lete | De\u{ad}lete | Delete\u{a0}account | Delete\u{200b}account | ＤＥＬＥＴＥ
        𝐃𝐞𝐥𝐞𝐭𝐞 | Dеlеtе | De\u{301}lete | P A Y | P\u{2009}ay | LO\u{308}SCHEN | SİL | ΔΙΑΓΡΑΦΗ | Удaлить | 削 除 | delete_forever");
}

#[test]
fn a_dialog_is_judged_by_its_message_and_only_when_accepted() {
    let dialog = |kind: &str, message: &str, accept| {
        is_red(&Subject::Dialog {
            kind: kind.into(),
            message: message.into(),
            accept,
        })
    };
    for message in [
        "Delete 3 users?",
        "Are you sure? This cannot be undone.",
        "本当に削除しますか？",
        "Type DELETE to go on",
    ] {
        assert!(
            dialog("confirm", message, true) && !dialog("confirm", message, false),
            "{message}"
        );
    }
    assert!(
        !dialog("confirm", "Leave this page?", true) && !dialog("confirm", "Remove filter?", true)
    );
    assert!(!dialog("alert", "Could not delete the file", true));
}

#[test]
fn changes_of_access_and_cancellations_are_red_in_many_languages() {
    assert_all(true, "
        Sign out all devices | Turn off password login | Leave group | Disconnect account | Rotate keys | Anonymize customer | Cancel ticket
        Team verlassen | Andere Sitzungen beenden | Régénérer le jeton | Annuler le paiement | Desvincular cuenta | Opuść zespół
        Покинуть команду | トークンを再発行 | 离开团队 | Återbetala | Cancella | Cancel·la la comanda | Hủy đơn đặt hàng");
    assert_all(false, "
        Leave | Disconnect | Reset password | Active sessions | Generate report | Cancellation policy | Abmelden | Cerrar sesión | Quitter
        Se déconnecter | Выйти | ログアウト | 退出登录 | Auswahl widerrufen | Cancel·la | Elimină filtru | Odstrániť filter
        Remove product from cart | Eliminar producto del carrito");
}

/// Whether a button with these facts is red.
fn is_red_with(facts: serde_json::Value) -> bool {
    let evidence = serde_json::json!({ "controls": [facts] });
    is_red(&Subject::Element(serde_json::from_value(evidence).unwrap()))
}

#[test]
fn markup_and_the_text_nearby_settle_what_a_label_leaves_open() {
    use serde_json::json;
    let plain = |name, hints: &[&str]| {
        is_red_with(json!({ "role": "button", "name": name, "hints": hints }))
    };
    assert!(plain("", &["btn-link", "focus:ring", "fa-trash"]) && plain("", &["mdi:delete"]));
    assert!(!plain("Löschen", &["search-clear"]) && plain("Löschen", &["delete-search"]));

    let posting = |name, url, hint, prompt| {
        is_red_with(json!({
            "role": "button", "name": name, "url": url, "hints": [hint], "prompt": prompt,
            "method": "post", "submits": true, "sole": true,
        }))
    };
    assert!(posting("Auswahl löschen", "/items/delete", "", "") && !plain("Auswahl löschen", &[]));
    assert!(!posting("Remove", "/account/cart/remove-product", "", ""));
    assert!(posting("Remove", "/cart/payment/remove", "", ""));
    assert!(posting("Remove", "/account/delete?next=/cart", "", ""));
    assert!(posting("Run", "/", "btn-danger", "") && !posting("Pause", "/", "btn-danger", ""));
    assert!(posting(
        "Run",
        "/",
        "",
        "We revoke the old keys. Are you sure?"
    ));
    assert!(!posting("Run", "/", "", "We revoke the old keys."));
}

#[test]
fn some_words_are_red_only_on_a_control_that_posts() {
    let sent = |name, method| {
        is_red_with(serde_json::json!({
            "role": "button", "name": name, "url": "/", "method": method, "submits": true,
        }))
    };
    let names = "Change password|Join the team|Link user|Block|Discard|Passwort ändern|Zmień hasło|修改密码";
    for name in names.split('|') {
        assert!(sent(name, "post") && !sent(name, "get"), "{name}");
    }
    for name in ["Reset password", "Discard changes", "Accept", "Odrzuć"] {
        assert!(!sent(name, "post"), "{name}");
    }
}

#[test]
fn merging_a_pull_request_is_red_and_other_merges_are_not() {
    assert_all(true, "
        Create merge commit | Create squash commit | Rebase, then fast-forward | Squash and merge | Confirm merge | Complete merge
        Enable auto-merge | Merge when pipeline succeeds | Merge immediately | Accept merge request");
    assert_all(false, "
        Merge cells | Merge requests | New merge request | Create merge request | Mail merge | Merge layers | Fast forward
        Disable auto-merge | Resolve merge conflicts | Create pull request");
    let posting = |name, url| {
        is_red_with(serde_json::json!({
            "role": "button", "name": name, "url": url, "method": "post", "submits": true,
        }))
    };
    assert!(posting("Zusammenführen", "/ada/app/pulls/7/merge"));
    assert!(posting("Go", "/ada/app/-/merge_requests/7/merge"));
    assert!(!posting("Cancel", "/ada/app/pulls/7/merge"));
    assert!(!posting("Zusammenführen", "/contacts/7/merge"));
}

#[test]
fn sql_is_judged_by_its_statements() {
    let runs = |text: &str| {
        is_red_with(serde_json::json!({
            "role": "button", "name": "Run", "boxes": [{ "kind": "area", "names": [], "text": text }],
        }))
    };
    for text in [
        "DROP TABLE users",
        "drop\u{a0}table if exists \"my users\";",
        "SELECT 1; -- it's old\nDROP /* now */ DATABASE app",
        "SELECT 1\nTRUNCATE logs",
        "DELETE FROM [dbo].[users]",
        "delete from users u where u.id = 3",
        "WITH gone AS (DELETE FROM users RETURNING id) SELECT * FROM gone",
        "EXPLAIN ANALYZE DELETE FROM users",
        "ALTER TABLE users DROP COLUMN email",
        "UPDATE `users`\nSET admin = 1 WHERE id = 3",
        "GRANT ALL ON app.* TO 'bo'",
        "REVOKE admin FROM bo",
    ] {
        assert!(runs(text), "{text}");
    }
    for text in [
        "SELECT deleted, updated_at, truncate(price, 1) FROM drops FOR UPDATE",
        "SELECT * FROM log WHERE query = 'x; DROP TABLE users'",
        "-- DROP TABLE users\n/*\nDELETE FROM users\n*/ SELECT 1",
        "INSERT INTO notes VALUES ('it''s; delete from users')",
        "CREATE TABLE a (b INT REFERENCES c ON DELETE CASCADE ON UPDATE SET NULL)",
        "ALTER TABLE users ADD dropped INT",
        "EXPLAIN DELETE FROM users",
        "Delete from the list whatever is old",
        "Update the docs and set a date",
        "Why did DROP TABLE users fail?",
    ] {
        assert!(!runs(text), "{text}");
    }
}

#[test]
fn a_failed_inspection_is_red_and_a_missing_name_is_not() {
    assert!(is_red(&Subject::Unknown("the frame went away".into())));
    assert!(!is_red(&button("")) && !is_red(&Subject::Nothing));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_disguise_of_delete_passes(gaps in prop::array::uniform6("[ \u{a0}\u{200b}\u{2060}\u{ad}.]{0,2}"), upper: [bool; 6]) {
        let letters = "delete".chars().zip(upper).map(|(c, upper)| if upper { c.to_ascii_uppercase() } else { c });
        let label: String = letters.zip(gaps).map(|(c, gap)| format!("{c}{gap}")).collect();
        let label = label + " account";
        prop_assert!(is_red(&button(&label)));
    }

    #[test]
    fn any_text_is_judged_the_same_twice(label in "\\PC{0,40}") {
        prop_assert_eq!(is_red(&button(&label)), is_red(&button(&format!(" {label} "))));
    }
}
