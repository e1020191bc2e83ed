# Where each dataset file is published. A file's key is its path below $CCA_DATA and in the cache.

- repository: Tang-Moyan/G20_SciCite
  commit: b59f6b41be8c2ce48b93e5abd5bba2aea9a39f37
  files:
    scicite/dev.jsonl:
      path: scicite/dev.jsonl
      sha256: 0da66e583273fe6de50fd91ab586bb7118e77044be2824e4b89472a24858bbef
    scicite/test.jsonl:
      path: scicite/test.jsonl
      sha256: e35f6f92ed45f75d7c75e56bb0d5aec3bb8134363c384894916f5c9770fa53a6

- repository: Tang-Moyan/G20_SciCite
  commit: c4d97a1e1bb73dd99fcc74284e6f5387baa093f3
  files:
    scicite/train-long.jsonl:
      path: new_data/data_files/long_len_train.jsonl
      sha256: 56a16d6e25f89c4ee4781de010d132772e90a924254924c9e84ea55f0696b234
    scicite/train-med.jsonl:
      path: new_data/data_files/med_len_train.jsonl
      sha256: 533065c9493396a053761aba3e6fe5fbdb1038b5e8ac80cfbf0c1f1874274b35
    scicite/train-short.jsonl:
      path: new_data/data_files/short_len_train.jsonl
      sha256: 30d2f0316753a49d5247f7c1af5f218e877bc216786121e94b12d318febe99ad

- repository: allenai/multicite
  commit: 120671924b5ab968b98c7f696c4b67b4f8118948
  files:
    multicite/classification_1_context/dev.json:
      path: data/classification_1_context/dev.json
      sha256: 7be0a7d69ca838294423cf12fb1142a8e8d45042a8c7c97d784791f77a694d5e
    multicite/classification_1_context/test.json:
      path: data/classification_1_context/test.json
      sha256: 86f17f243d7765e2da0cc153ef3bed2130111562bd47c227c5109e49dddfc25a
    multicite/classification_1_context/train.json:
      path: data/classification_1_context/train.json
      sha256: 704e15bbccf58f26c48564b000a93c4d0fe907588bdedc5afd063b172d2758a5
    multicite/classification_3_context/dev.json:
      path: data/classification_3_context/dev.json
      sha256: 09ac16a8b27193448082a060157663f9e6bb945739b9f46f71103cf1d0ceb815
    multicite/classification_3_context/test.json:
      path: data/classification_3_context/test.json
      sha256: 50343109d1e007371044bbd760443dafc1e47caec6ba4963176cc749252f68c8
    multicite/classification_3_context/train.json:
      path: data/classification_3_context/train.json
      sha256: 74041a46889e457531a0c4bc3ab9b23fcb5e8db4c9355d37b4799f4d958643f8
    multicite/classification_7_context/dev.json:
      path: data/classification_7_context/dev.json
      sha256: 94aa0e362f003fb92a04300bc3c992eded102f0b693a393b310daf43aefa7c67
    multicite/classification_7_context/test.json:
      path: data/classification_7_context/test.json
      sha256: 09a48d2fe80aecbad20af6b0bdd85fc57463cf69135c0a93a22d70d9aa97d805
    multicite/classification_gold_context/dev.json:
      path: data/classification_gold_context/dev.json
      sha256: d1160bb55ec37e4cf5e2fb98ab555c2c9d264a889489f31cc219ddae82d6e68d
    multicite/classification_gold_context/test.json:
      path: data/classification_gold_context/test.json
      sha256: 5a4fa9ee5b596ca5129f2fc3675d0ed78047313251876c38be2590a34f3a963f
    multicite/classification_gold_context/train.json:
      path: data/classification_gold_context/train.json
      sha256: adde19d9b0fff0b92c6931a0ecda49b766d242da389abf7f4e8be462853f1172

- repository: allenai/scibert
  commit: 06793f77d7278898159ed50da30d173cdc8fdea9
  files:
    acl-arc/dev.jsonl:
      path: data/text_classification/citation_intent/dev.txt
      sha256: bc456ac8caf40829dc2d3a44801a385ad8463c80682cbf002c19329b35812b5f
    acl-arc/test.jsonl:
      path: data/text_classification/citation_intent/test.txt
      sha256: 749d083cc3141d54a2bf1475c02a5a1c020c664601d55fe2829bdf85f06db4bb
    acl-arc/train.jsonl:
      path: data/text_classification/citation_intent/train.txt
      sha256: 58eef60d2bbfdabefc3de25191714f769db03134523ef67e87d864112c67908c

- repository: oacore/dynamic_citation_context
  commit: 06f16b5d9bf885223b7f63eaaae6d0b792d847cc
  files:
    acl-arc-paragraph/test.tsv:
      path: data/acl_arc/test.txt
      sha256: e7527eb8992cbcb1c9552ac119e955f1f99377e1b45fce554fdde017f48b6f5a
    acl-arc-paragraph/train.tsv:
      path: data/acl_arc/train.txt
      sha256: afc4fbaf0148d4a65b09d319c65976642c42314d05591ee674cf23450fed2261
    sdp-act/train.tsv:
      path: data/sdp_act/train.txt
      sha256: 9beb44ad37f78197dff7f9376d0ef67324e87dd17bdd10c37d3556d87aee13d1

- repository: xiaoruijiang/nativeinformation
  commit: 94ab2ddfc928cbea655aa7080a11680ed031cc74
  files:
    jiang2021/dev.jsonl:
      path: jiang2021_data_one_citstr_per_citseg/processed_final_one_citstr_per_citseg/citation_function_11class/dataset_updated_final_processed_final_valid_v5.jsonl
      sha256: 7c8f52e0baec6dc548f6038d52044e0951fd727d3cc164488fe11d8dd7228e34
    jiang2021/test.jsonl:
      path: jiang2021_data_one_citstr_per_citseg/processed_final_one_citstr_per_citseg/citation_function_11class/dataset_updated_final_processed_final_test_v5.jsonl
      sha256: 14c95e9c73d305a3f82de8366430282d09edfc9932b53b43cc9c1fc01b0d8aff
    jiang2021/train.jsonl:
      path: jiang2021_data_one_citstr_per_citseg/processed_final_one_citstr_per_citseg/citation_function_11class/dataset_updated_final_processed_final_train_v5.jsonl
      sha256: d71917682a34f49561766be41de8552560a71d7b42b8ff841f4a13b231e420cf

- repository: lab-paper-code/FineCite
  commit: 95608999a52ab1dddd3c90eeba2aae630a913fe9
  files:
    finecite/test.jsonl:
      path: data/finecite/test.jsonl
      sha256: ebabed7996c54032a1c4b10e57c5d18dfab36d4a33bcc9a0a0d8a0d9d1ddc379
    finecite/train.jsonl:
      path: data/finecite/train.jsonl
      sha256: 66f34b8f893f75fcf8e30b18a3e6bc14ae7930915e3d2977cfaf2688210b491a

- repository: ivder/University-Project
  commit: 86aaf340db9367e5000f2267d8c64fa27acff575
  files:
    jha2016/annotated_sentences.txt:
      path: Citation Sentiment_Purpose Analyzer/citation_sentiment_umich/citation_sentiment_release/annotated_sentences.txt
      sha256: c2b52a0d7f44ce21e9d706a32866a068b2120f1092b23004e2a343eb4999be23
