#!/usr/bin/env bash
# Logs in to Gitea and files an issue, one command at a time. The policy holds the password.
#
# Usage: file-issue.sh URL USER REPOSITORY TITLE TEXT

set -euo pipefail
url=$1 user=$2 repository=$3 title=$4 text=$5

tabwarden call browser_navigate "$url/user/login"
tabwarden call browser_interact fill label=Username value="$user"
tabwarden call browser_interact fill label=Password value='{{secret:GITEA_PASSWORD}}'
tabwarden call browser_interact click role=button name="Sign In"
tabwarden call browser_navigate "$url/$repository/issues/new"
tabwarden call browser_interact fill placeholder=Title value="$title"
tabwarden call browser_interact fill placeholder="Leave a comment" value="$text"
tabwarden call click "Create Issue"
