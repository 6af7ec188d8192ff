# Settings for build, embed, serve and exam. A flag on the command line wins.
title: Hierarchical clustering
order: [towns, quiz]
format: [md, html, tex]
host: github
