"""Weights of the default counter, written by `mosaic.bench.calibrate`."""

PAIRS = bytes.fromhex(
    "21 2a 30 24 20 20 20 20 29 2d 2f 22 20 20 20 20"
    "30 03 23 30 2f 03 07 0f 0d 30 0e 07 08 01 18 20"
    "20 21 10 16 13 13 30 12 30 30 14 13 0d 0b 30 20"
    "20 03 0b 0b 29 18 03 30 13 13 1a 30 20 30 19 20"
    "20 30 30 23 00 30 20 30 22 22 30 14 1b 30 13 20"
    "20 30 30 13 2b 13 01 18 13 17 16 30 14 30 13 20"
    "20 1a 2b 2a 1f 1d 00 15 13 13 23 13 09 2d 1f 20"
    "20 13 08 25 13 13 0f 05 02 0d 06 30 12 30 13 20"
    "20 25 01 30 20 1e 1a 02 01 01 30 30 2e 30 1f 20"
    "30 21 01 30 22 30 30 01 18 01 12 23 30 30 30 20"
    "30 13 30 30 1f 0a 01 03 30 30 01 01 11 30 08 20"
    "20 30 05 13 1c 10 09 04 09 26 30 1b 30 30 13 20"
    "20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 00"
    "20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 00"
    "20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 00"
    "20 13 1f 13 20 30 0d 13 13 12 30 1f 15 00 00 00"
)

LETTERS = bytes.fromhex(
    "07 07 07 07 07 07 07 07 07 07 07 1d 07 07 07 07"
    "07 20 12 11 20 07 20 07 07 07 07 07 07 07 1e 07"
    "07 07 0b 0e 07 07 20 07 07 07 07 07 07 07 20 07"
    "13 07 07 20 07 07 20 07 07 07 07 07 07 07 07 07"
    "0a 18 20 07 07 07 20 07 07 07 07 07 07 20 07 20"
    "07 13 07 07 20 20 20 07 07 07 07 07 07 07 20 07"
    "07 07 07 07 07 0d 20 07 20 07 09 20 20 20 20 20"
    "07 07 07 07 07 07 20 07 07 07 07 20 07 07 07 11"
    "07 07 07 07 07 20 08 07 1a 07 07 07 07 07 20 07"
    "07 07 07 07 07 07 07 07 20 07 07 07 07 20 07 07"
    "07 07 07 07 07 07 07 07 0b 07 08 07 07 07 07 07"
    "07 07 20 07 07 07 07 07 20 07 07 19 20 20 07 07"
    "0f 07 07 07 07 07 07 07 20 07 07 07 07 0c 07 20"
    "07 07 07 07 07 1e 09 07 20 07 20 20 20 17 20 20"
    "20 07 1b 07 07 18 18 08 20 07 07 07 07 20 20 20"
    "07 07 07 07 07 07 20 20 1d 07 07 14 07 20 20 20"
)

# A weight for each UTF-16 code unit, compressed.
CHARACTERS = bytes.fromhex(
    "78daed5d5976db3a12ed0d203e4e9cf6b1692bbc4a6ca79d17b99650df5cc5fbcefe17d00038611e484a1e22c8e6"
    "0082186bae82f49fffbc6e6ad94d6dabf38607ffb463a2e9aa7d5207d1e7ee68b72375247a94578f3b9dd3ca0b96"
    "1742fc57ffe974f35f7123fadb565ec95b717814fd879ef86927f4bf90cdde3caaf39d3cde7123efe5139ddfecf4"
    "51def1411eee98493cdec8b35019f2f6f1e6f14ef55bd6285469f9f84ee7377c235fb8e146ff1f1e1f9f483e3c38"
    "83a7471eb29afe242b37d3a3705ee8ac74e8b64af4f478b3e8c5437778eabaa74ec8ff78992d5223e4619836f653"
    "cb6dcbd97471f1e3a2eb7e743f7ec8ff703bf2f9f0e847b779ea7b4a7a04ea5fece85901f4f3f333a9bf1df1ee99"
    "5462bebea66bbea0ebeb0b093a17128a2fe4f1e25a5ed0752b4fd744f5edcb8a87ea750f76bb19a1764322238940"
    "3a884fea20ff3f89eeb72af589f449de948cdf4200a6833efda64fea4cbf35de91fe083ac88a85ce65750e2e7c5f"
    "8f982bd4a7830528c435e9b7712de7e39f9d3cfd233ffda5ca5237fc8f3c48a853b733008a6fdfbe093917df485e"
    "c9e95317427c53673d99faea3b715bd6150d27ea4d52d7eda5fb5c0840e80341f41f02099537d610458bd6bf6d79"
    "bfbffebcd73d9580772df6e25a2838dc8b016224d86920d80b0535f7f7bb1196266a3e2773e2e59c28507b16fcfc"
    "bcdbab6b058a8277fc996927f16067f7e6fab398d04457f279f7cc7b0dbeaa173b7590377bf9f9f1393e7f5667e4"
    "a1fbcb13ff7bdac4f14c5efcfef2be305f4940162f2ff4f2a0c0e3e5e181e9e1d38bb87890dcf9e242907c226f5f"
    "3ec942f2233e912a2fef253a5d49e0ff9fd050abb8fdff4858783a515517071c42452c6be6177df7a2ff65439a38"
    "900269d2edea26fab3c67285cea4cfba11858d82844dd674cf9c1ea82272d9db99f2aa8a6e6eeeefc75764b5cdfd"
    "0df13dab03ddf37d43f223efee65b65082897cd03443fb9f8887f63f91d7fc24a5b4ed006f4278144b33a02f5ff4"
    "cd17fd7f2d4916d31779809a44757bcdd7f25e521e867afee51afaddcb4bc566a893b3d05d9230e0da82f279fc61"
    "fef3f3a7dd25fe29b354e6cfe14a5e0b75a16f5579a1dfd837fb4657b3d7ff4ddfae2195fd2ce27f92a9f53ce6f7"
    "b01eea52933b31ce634fbf95c828847ad44faeba5762969a842725732d903f547bdfdbf6bb86937ec9c4771ac8ac"
    "3a7c97b7ad823f296dcb0e89ef2c5a12babcb89500d5aaf9159dccbc9da4c79af6899f15b4f758a346dd43f2b3fc"
    "c8271a09c4b36aff59b33df1ac2ee551a683789412bc842a79787c14e3f83d3928b0f0d6f84754556c985ac59b48"
    "3316cd522ed5add09972f22f25c8e93ef5dcb6d1f8a7fa458267d8265bbc090b5e7da3c2964668bcbded69487fd7"
    "f3be5b35154cb7b22fb7747b2b8ba85eddde0e45d4e145f651a92af4f2c2333988cb5b7c7950a52f0f52b4e207a2"
    "0779bcbc3c28383bc8511ee8f2523c5cb24433390df278f82a0e5fbf2a096f785d169135d09837637a993ce34dcb"
    "b4645de4511bc1f1d5a95dca42b3198b1033fd841dfecd11fe98e397622f316aaf00713f101445d56586d8eff7b4"
    "279d3d897a8a29aab20f0f9af1486669b2b6ae35e7b08406d084a9ed88a8e3a1427fb2e55f21752245282e6492c3"
    "b8501dfd45e297f8a5f1d729ffe72da56e3a2c7fbdb25c774eaf9afe7cb0d4c5e1b15b02abab30a2f32f3be37feb"
    "417f84c5ac87c8ee28b053fb5e77441a79bc11fff92300ad013129850692574108c8c360e281ce0f7039a27bc58a"
    "5ba158b214c285b8579a905485141b6ef39acfeb10a02e9ed99d16da745ddd511b58d8853563ff700c65e160bbd3"
    "3667d3a2eef4ed7eb0e53b21bf3b9efc564bd0ba13ce753712dd12efdc21eec7e383fe286fa5ebcb1ceee9c6ca39"
    "a4f57f3769efec8df2aa764feadc3d754dd73cde91f22f36fdb3eeee51de293628af64c9b1acbe6ae459c82bf5e6"
    "5da77394ef70f44e8af59a7ad5fb62b0828a1cfc74655a62592fe2f7da09d2fb421e070375fbb5edbdf0a3c5bae5"
    "2b36eedac9a45c60df691db75237adf9b8fea5f6a2d6aea82d839fa45d8775ab6dda13d626dd85d9c65bbf03ad7d"
    "1e2ae19a694dcf7875e9d67fbf779015d79a7adeb6f1225bf8cf57a51acb5b206dee0b7b672935793cea1f6bd778"
    "831763750811c7b7760142893682568936060ad39ae14fd37372e2a23436e97f23be6544d685b483da2ada610e2e"
    "1bb8d04edd6bf90869c4235e88738161073bda6e4a912b685aa6e1a28173fcaefdcbfdffaf4c94b9a641fe4b78ca"
    "1613c20bf9572d1f72eb53f8c4edc986f95197ef34e94fa00f7ce2f1f169e6c3f70bf39b5cc71a94e6370ac67cdc"
    "89e090bf7fa9ffbfed1554db8d3f48ec45727bd328830c7ec98ba681bc803cff929ffe5e3d1eb21a5de457830e50"
    "c706d005e5357ee9f2bff817ebc8325336fdfa55f4b1325fe5477cedcf3253459c5cca2be53e91b7425ea9425f2f"
    "f5b3cb3160599756d12b42e6f2102b37044f6d20911ac10e148a79c885645b961d7a7ffefff76ecfee5eb17b5dc9"
    "fcb7ef2b7ee0ecff3ffbffcffeff85c3e88e3469dd367878f6ff9ffdff67ffffd9ffffa1fcff47ecd47bf0ffbfb5"
    "75ec5e67a9de1e0895faff23e78f483b36175cbab738c0d3eaff3565bae3e3f85fa7ff7f649e7ed6ffcffaff59ff"
    "3febff67fdffacff9ff5ffb39c70d6ffdf9efe0fb0de78a6923cb2bee6e1336c3dc390d3ff8dcffaf25dd741f9a8"
    "00fd273f2a435ef717fd59e7f609306ec6d21dc6f7c7bfbe6437fef5558f95ceefaa3cd6fdeabb3d5c60eefbd07d"
    "ee7bce43e1e12d799c7bd33734dcf76d0d5d31ba0c58bd36c761bed519ef8e35ba85ad17ddfc6e6c16e8bc41db75"
    "0d536cbf0e6b7aade27611c3958d796ac6399d967dceb18a63bef1ca049ece4fecf2a12d8ef06fe15d3a9194e802"
    "53114998e2ff83cd673b34648e7039023f10e8448f073d70f4e5312e1c9b180736470938ad62ccc63c07d3044e7f"
    "f60b80b112d6c4c3585b18ab3ce1d0f47cc696b93c6c40995b4770e68cc12154260201804983ac0bc4e16eea0718"
    "161cc616d52b0064810206b1344ffdd44d15605e54934a99e4c959a469c26c6008f71ddd442d47a832c8ae49950c"
    "f0eb8ce7d3f2ea8ec15c6ba39b000c2099070c6301105950c408030077d2e3e0105d10070ac3b384192e320b9b79"
    "1ae90638593990ac390484b027c425b361fa97277c88c69afbdd47c11c21b53b03353d5bb8cf23bd94a614331322"
    "9878176473f0780d6cea629483996d576ebd8d58fcd8ccdb79d1f8c1295c4b807209c47b8f11824b0e92df427842"
    "109910a222e5143c010f5efc9e29b399521e668169e4de468e253f615a6db00d7301d4c6c8d7e631c26360884d4d"
    "88205a1501018a19a59e08036774998b3393ad23be13a68286615e07f74daead16cbe85384dd98528a2968f91330"
    "a953a61036087963b2498f2998799a8dc346e1d3b751fa1b9a84d13c4cae1e11fc8d1aa7dec161720831e7081b07"
    "2719aa25e121cdea4ba80baa4851d9feb3d78cffcf892b9376efb0255b943745e6d0ba61069a80745ab8a6ec5a13"
    "1cd979c61787a9da1a485440ac10e96654b351d5c8f46452873b4599a02b23c21f89a9dfcd82b5af66311c910f6e"
    "e79ddedada494c67b68499605f9db71054da82ab1e45f0306065e9003cbe1d7b17214dd07d0b19e844d8e4902f1f"
    "536c5d7285d44e505e2205cf26245eb08f0d1e7222a2cdc161579e8a326ab63eb33130064171d9e788a61aea69fc"
    "1e2ec1d2b027fa629a4710a26ab3cd3041cb227407255084881ce465ba48cdb6690649f8b74a23ceea50d1f31014"
    "20364864894354fee15423ee8c6418008ae5cf45b283439767420983ca7bc2b7bdb2b0ad6d1c913e3d2bf96447b4"
    "2cbf968dd7b713cf46e4d1f8e3d8dd95fc6ae3b68bd336ba86e0c313f68250669a7ce05366f8d81097db4a571348"
    "283ca32d6056e7e06a1696e17f30f3baf673cc2cca14b46c331e4c09ca97151003b0427876d6cbd7ec1134be8778"
    "1dbc290e732ec0b11d272c604812039488e3e0983c862875431142fb3e01d4d9acaac4ce10a65409aea9fec3e4ed"
    "28141da2941abe0e59d27eb1568de25e260599b57b92f302a86bbc451870637e324b47f64573d34c1f9b364ecc9d"
    "4d4a014f5eaa0327040459844c0070390422866a24547c84988ea52f214acde06826889841610f082e6d434af60f"
    "39170222bfcb258362201c6f1da79d1f600488765ccd48282611161a9452c1114eecb48c3c181571680409469094"
    "04bf673f212c06ecd1316761c20b523ae420332d104816cba09303c6a211bcd577676df7fd6b70f5bae094a24e3d"
    "070aeddbe6c42f510312767838f20322374830ba6ac33aa2fea379ad33220c7bed974f0c4c7b2266fd25106a62f8"
    "527cb9793c552e050a6561e4a46614a016a236c388fc5869b5e150e4514c3882173e056ffe726635c4801b3584a8"
    "828ae54b9608815ce7a67139064cd7aae61905ae56ccfe3f6b31462d7054c5a37695a08527a6c1a2c441015f7c49"
    "85879421b54f8f6ae93fb89a41ce8231bb668d654e3a2b706f8a758979082d930902b695b0501eec4d416c110ae7"
    "9f73409925e6c98e0685abe0a891c1b26c5c07e2abc4f131700764111c6e2f57400eaffafad8de9294b6c9c31600"
    "029d6014e16c18bf9d3857d3228f083b44ca7f039470e0b84519e5333712c50830d9908a22877c805ffae1c75989"
    "2cf828ae9578f38240f04a42ae4481072125b4a04ae14296fed7c6452c709f236dc44c05a2159a34503e1960df60"
    "0a4b65806bba8fd926a381349e8536e3202ff273e644e47880acb7fea8925a1dee88ed744c4478c6d8d0248f61de"
    "5fc066b8cdb439613284dbde76df428c12229712d1e2a42230577e407e97d67d33012f08f7abd0f38529f8c2778e"
    "a38a8804f12068750905b6216c98cb99cee0c13c3cd84754ad9ef55744801039777b34fe2be36035171529ff7f49"
    "245cb929104e805840d7853b6b40cedb5729fac30ec6468537da0e0441da571ff729d7440ed5d837638c388c8e48"
    "d07624b5f784d3a8803b26375f20f100399f7e2a6064898d0065e54b198aadff57f0acd2c0f51c1fc49a2650a095"
    "c564e03a9b49bdfe1f5021c2181a84902d6cd5dc9b7ab0445dded0ffba48d2b15c9658f0fb1b5c089f91bbb5df55"
    "1c5106dd80b12a9755c40816b17221ece3422c12c526b7dbfdd8c82242e27233c45dae31b7626ffb425c6e491a55"
    "e0b853b3f15528503991f08421e10e4e4200bc6d7286fb0baec785b758305480064c9f648410074832728227660d"
    "68343e9b7ad1a819d9164f7beb8a61873295a8de2eeec55a8703089141cd3c1f4771784c487473e20860ab052542"
    "c402c1cfdc8461ca9e461c97815d30360b193a2bbc4dde30dcde014f7bad5817b79c20b813c342a1f2781d6cfffb"
    "4c8116b966efa2eb3f45251787e17f2adb7694a4b24952327f9d40676063e7da26cc8816f36c05d41840687ed7c0"
    "dccebccfdc5d405866959982cc5fba00737f9b6f919fbf6d405f197d34be7fc151ce5deb99b7b12387a688852195"
    "a837f1109e8561c175b102690ba5ef10c61235014684ea36711d15788e15288fee75135791a00e9bf418db8b9a5b"
    "cf2336809bd4e67476f447a4cc65e058f45e99189a904b11db578814e128633205962d44dc080923d8b2e80bb83b"
    "ccc29180599d6cf4dbb3b7e3c693d11c5bab65f60c4413ce1b5a513c5298db60032a87199c090e39619074f0c543"
    "9a118d7f7302fe3312aaa94a2fd9005a0c76318fe2b8f5b78435220d89806ffc8b72bfe12b45c29b5dc6288e3c3d"
    "4a473b85b60bc4ec87884499d6b49fe7fa28b227a358c38ad9394f45fa6be9a1e56808391122dea0185ca6c25d8e"
    "212b645c7dfd17a2f1b61c39b5a6eff9f7ff94b9b3c2fd137cb616a2fff6dfff2b0a72ca99502a420051b6c4c8c6"
    "4270688f3e98b164a76049ec49b8b08b9ec8842525c1b34c31b2bcc46b7fffefddfe5e289f0a414f3d403efa7096"
    "fe8e309f922ebede6fd0f22bb6fda1709437425fdea033267de4ade79e3fce7abadf68347f63f0f1a19857bc977e"
    "771ec51634928f853a7ca449e3edd8681a161676971789cb99952eaa8bbdf2a74562ae69b0a46497197fcdfc2cfa"
    "49f523d7bff8c7c24f449f384043df929ce0ae8f2066f583db34283544d4dfa87ce2cdd3d8d6dc1e4fbff77d1528"
    "6f94b3ded379cd5c672c09ffbda9450abd5b3066ca8c2ffaacf1c7f02fcd6b430bd69332fd8c3dbf226f1d8a9270"
    "d72f3076aa98b33528ade62ba624a77e769d96da6fc3fda7a3e02ba79f90538c16eaff5becff7761810a718912f7"
    "573e9d98ae9b006c53aac90a9c0ed543891acd7e4d0f0adbf3f0936a30d1c79f25b26d8e4ed4b45f4cb312fe2b32"
    "684ccdfa89c43a0ccfc880251a9f5dd5918e22ff471026223472bdbee6d3f22c232aa0d3013e5d94a87cc98ac74f"
    "75fe4f8fc73501de5fcddf29fccc44285ab87ebc90876f013fbe3c715ae9746d1c6199fe9ff083701d5cd751a574"
    "ba72e984b1d88dff8c8a1037257fc6653e72695688c759bc98f2cd0a57de25bf78adfe4f89f56b6a640d8af80f57"
    "ed7f29a383e39c5c55025240669ff998d6e3c8d673864106d676750ae96325342ba2735135ec0e97ab7d210b75d8"
    "513e3d85fe4f0bf5bfdc181a5fcea27eaec996970ce472e580b52a8e091321598352f0443119ba0e8f52fc9d57f0"
    "df92c9b9a2c03a541085da181272be6c668decc6097d6c84a55c5d6bf4ff37e26f394ebfb8cc4bcc113bc0a9e628"
    "6563a115fcb3c4964786d130a89f340b0c780e9d685c7b469380f904cd2a69b25948cf96f200aae3b7eb65864406"
    "d5d81c9b1289a18797c6d4b969360c509c8057a1ccdab93efbff4febffa7e19f2be5a7940cddd38926a01f515a4e"
    "5ea8c7797a40d38cae10cf6e9af23f50a10fc59397282deb97e88694692f46cb1bd75f1520cf457661f2e5975a9a"
    "3cea01c2ec22cd342b4597ae8c71aa351875c1ab26a0a35fc5e7acc8e894f0ff13cd30e3b67745693d6e091f6ae2"
    "765a3a061fa31ab836f59c23dabf43ec83427eb50a1e17b209a426742bfbf35affd1b114e3b3ffbf5e7e49c20bf5"
    "5213055c55748438010ad97bc8e75525ce1b2ad03f82fc9dd6e17fb3507e24c76f4139ffc312bb6959fcff621925"
    "a83fd0f23881b57a0725ec4b51dfee46eda52a5badff07bedf6ab13373a1ffbf263666894e999acf947c4627885f"
    "cad0accde8606c9297f0092ae0df5c4847d7f2b34d65b705f3e9d2d6dcda6e29ff5182fe56c77595e85c01f83ca6"
    "8cd424281a39eb4f0b11a6b433667c94e92fcee174a50f6c925144e3e85586907e15d1cdd718f852f6c61c4c7836"
    "ce02584af2f78576cc86eaa7c0b4e96c294bd3c2f8a5d4c2d0c2f54bc23f570f9a37d41dfe3da7733aa7f79bda73"
    "3aa773fa6bd3abda6fd7d84179eb0adf8af3948f3e1c5e58868fb18e6f2d78e7bcffff43fbff5dfd7fcb41bfc7f5"
    "5cfbfdffef63ffffb634928f853a7ca449e3e3b2d1d5dde5f2aef0b67d5914ffdf6e27fff0d6fbffff2a8b0c9f76"
    "1e4ae7ff3df9ffdfe8f2bd5e1ff8c4e3e3d3cc076fc26c4e42935f63a9de1e08719996183b97f6656bffff91529b"
    "b9cfbe102b73d6ffcffaff59ff3febff7fabfeef0d855f0f8acffaff59ff3fb5feffca44f9acffbfb2fe5ff27d30"
    "b5fb97cffaff3bd2ff577effc77bd7ff1dcba6d8faf72936ac8b8fd06eab95c0569e6269d727596ac7faa2bfd16f"
    "a9642a9badad7eeaca75d553fe9de0bbf0f737b4fee0da4e880da6bbed225efef6a6ebfe0fdd85be69"
)

WORDS = b"""
a aa aad aamma aan aanb aand aang aange aank aans aantal aar ab aba abandon abandoned abantu abb abc
abd abe abel aber abilities ability able abor abord abort aborted about above abril abrir abroad abs
absence absent absol absolut absolute absolutely absor absorb abstract abstraction abund abuse aby
ac acab academ academic acc acceler accent accept acceptable acceptance accepted accepting accepts
acceso access accessed accessibility accessible accessing accessories accident accidental
accidentally accidents accommod accommodate accommodation accomp accompan accompanied accompany
accompanying accompl accomplish accomplished accord accordance according accordingly account
accounting accounts accred accum accumulate accumulated accur accuracy accurate accurately accused
ace acebook acept acesso ach ache achelor achie achieve achieved achievement achieving achine achter
acid acific acing acional ack ackage ackend ackground acknow acknowled acknowledge ackson acob acomp
acompanh acon aconte acord acordo acqu acquire acquired acquisition acredit acres across act acting
action actionable actions activ activate activated activates activation active actively actividad
actividades activities activity actor actors actory actress acts actu actual actually acuerdo acute
ad ada adalah adap adapt adaptation adapted adapter adapters adaptive adc add added addiction adding
addition additional additionally additions addr address addressed addresses addressing adds ade
adecu adel adequ adequate adio adj adjacent adjust adjustable adjusted adjustment adjustments adm
admin administer administr administration administrative administrator admission admissions admit
admitted adolesc adopt adopted adoption adquir adr adres adrid ads adult adults adv advance advanced
advances advant advantage advantages advent adventure adventures advers adverse advert advertis
advertising advice advis advise advised advoc ady ae aer aest af afari afe afect afety aff affairs
affect affected affecting affects affili affiliate affiliated affiliates affirm afford affordable
afin afirm afraid aft after afternoon afterward ag aga again against agar agazine age aged agencies
agency agenda agent agents ages aggreg aggregate aggregated aggregation aggress aggressive agic
aging agn ago agora agosto agr agrade agre agree agreed agreement agreements agric agricultural
agriculture ags agua agus ah aha ahead ahl ahmen ahoo ahora ahr ahre ahren ahres ai aid aider aik
ail ailed ailure aily aim aimed aims ain ainda ainsi aint air aircraft aire airline airport ais ait
aiwan aj ajor ajudar ajust ak aka akan ake akes aking akistan akka ako akt aktiv aktu aku al ala
alace alan alarm alaxy alaysia album albums alc alcohol alculate alculator ald ale alendar alert
ales alest alette alf alg algo algorithm algorithms algu algum alguma algumas algun alguna algunas
algunos alguns ali alias aliases alid alidate alidation alien alifornia align aligned aligning
alignment aligns alike aliment alimentos alive alk alker all alla allas allback alle alled alleen
alleg alleged allem allemaal allen aller allerdings allerg allery alles alley alling alloc allocated
allocation allow allowed alloween allowing allows alls allt alm alma almost alone along alongside
alors alpha already als alse also alt alta alter altern alternate alternative alternatives although
altijd alto altura alue alues alum aluminum alumn alunos alv always am ama amateur amaz amazing amb
ambient ambiente ambiguity ambiguous ambitious ambos ambridge amd ame amed amel amen amend amenities
amer amera american ames amet ami amid amigo amigos amil amilton amily amin aming aml among amongst
amor amount amounts amp ampl ample ampli ampus amsung an ana anada anadian anage anagement anager
anak anal analog analy analys analyse analyses analysis analyst analyt analytics analyze analyzed
analyzer analyzing anc ance ancer ancestor ancestors anche anchester anchor anchors ancient ancouver
and anda andbox ander andere anderen anders andle andler andles andling andom andra andre android
androidx ands ane aneiro anel ang ange angel anger anges angle angles angry anguage angular ani
aniel anim animal animals animated animation anime anjeun ank anka ann annan anni anniversary annot
annotation announ announce announced announcement annoy annual annually ano anon anonymous anos
another ans ansas ansi answer answered answering answers ant anta ante anten anterior antes anth
anti antib antibi anticip anticipated anu anual anuary anufact anunc anv anvas anx anxiety any
anybody anymore anyone anything anytime anyway anywhere anz ao aos ap apa apan apanese apar apare
apart apartment apartments ape apenas aper api apital aplic aplik apo apolog aport apost app appar
appare apparent apparently appart appe appeal appealing appear appearance appeared appearing appears
appel append appended appet appetite apple appli appliances applic applicable applicants application
applications applied applies apply applying appoint appointed appointment appr appreci appreciate
appreciated appreciation appro approach approaches appropr appropriate appropriately approval
approve approved approx approximately apps appy apr aprend aprender apresent april apro aprove
aproxim aps apt aptain apture aq aqu aquell aquest aqui ar ara arah arallel aram arameter arameters
arams arb arbe arbitr arbitrary arbon arbor arc arcelona arch architect architectural architecture
archive ard arden ards are area areas aren arena arent arg argc arge arget argets args argue
argument arguments argv ari aria ariable ariables aribbean arie arine ario aris ark arkdown arket
arketing arketplace arking arl arliament arlos arly arm arma armed arms army arn arness arning arol
arolina arom around arqu arr arrang arrange arranged arrangement arrangements array arrays arrest
arrested arris arriv arrival arrive arrived arrives arrow arry ars arse arsed arser arshal art arte
arth artial articip article articles artifact artifacts artificial artigo artik artikel artin artist
artistic artists artner artners arts artwork arty arvard arvel ary aryland as asa asc ase ased aseg
ases ash ashboard ashington ashion asi asic aside asino asist ask asked asket asking asks asoci ason
asp aspect aspects aspir ass assachusetts assass assault asse assed assembly asser assert asserting
assertion assertions asserts assess assessment asset assets assez assign assigned assigning
assignment assignments assim assist assistance assistant assists associ associate associated
association associations assort assum assume assumed assumes assuming assumption assumptions assure
assured assword ast aster astern astle astr asy async at ata atabase atal atau atch atches ate
ategory aten atend ater aterial aterials ates atest ath ather athletes atholic aths ati atient atin
ating ation ational ationale ations ativ ative atividades atmos atmosphere atmospheric atom atomic
atr atrav atri atrick atrix att attach attached attachment attachments attack attacks atte attempt
attempted attempting attempts attend attendance attended attending attention attern atterns atthew
attitude attle attorney attr attract attraction attractions attractive attribute attributes
attribution attrs atu atual atur atural aturday ature au auc auch auction aucun aud audi audience
audiences audio audit auditing auf aug augment august aujourd aul aulo aument aumento aunch aunque
aupt aur aura aus ausge auss aussi austr aut auth authent authentic authenticate authenticated
authentication author authored authoritative authorities authority authorization authorized authors
auto autom automated automatic automatically automation automatis automobile automotive autonom
autonomous autor autour autre autres aux av ava availability available avait aval avant avatar ave
avec avent aver average avez avg avid avigation aving avis avoid avoiding avoids avoir avons avy aw
awai awaii await award awarded awards aware awareness away awesome awful awk aws ax aximum axios
axis ay aya ayaa ayant aybe ayer aylor ayment ayor ayout ays ayud ayuda ayudar az azure azz b ba bab
babies baby back backed backend background backgrounds backing backup backward backwards backyard
bacter bacteria bad badan badge badly bag bagi bags bah bahwa baik bail bain baj bajo bak bakal
baking bal balance balanced balcon ball balls bama ban banc band banda bands bang bank banking banks
bann banned banner banyak bar bara bard bare barely barg barn barr barrier bars bas basa base
baseball based baseline basement basename bases bash basic basically basics basis basket basketball
bass bast bastante bat bata batch batching bate bater bath bathroom bathrooms batt batter batteries
battery battle baw bay baz bb bc bd be beach beaches bead beads beam bean beans bear bearing
bearings beat beau beaucoup beaut beautiful beautifully beauty beb beber beberapa bec became because
become becomes becoming bed bedrij bedrijf bedroom bedrooms beds beef been beer beet beetje befind
before beforehand beg began begin beginnen beginning begins begr begun beh behalf behand behave
behaves behavi behavior behavioral behaviors behaviour behind beho bei beide beiden beige beim being
beings bek bekannt bekend bekommen bel belang belangrijk bele belie belief beliefs believe believed
believes bell belle belong belongs beloved below belt bem ben bench benchmark benchmarking
benchmarks bend bene beneath benef benefici beneficial benefit benefits bent bepa ber bere bereits
berg bergen bericht berk berm bero bers bert bes besar besch beschik beschikbaar beside besides besl
beso besoin besonders besser best bestaat beste besten bet beta betek beter betre bets better
betting between bev bew bewe beyond bez bezoek bf bg bh bhe bhf bhfuil bi bias bib bibli bid bids
bied bieden biedt bien bieten bietet big bigger biggest bij bijna bijvoorbeeld bik bike bikes bil
bila bilan bild bilder bile bilen bill billion bills bilo bin binaries binary bind binding bindings
binnen bio biological biom biome bir bird birds birth birthday bis bisa bit bitcoin bite biti bitmap
bits biz bj bject bjects bk bl black blackjack blade blame blanc bland blank blast ble bleed blend
bless blessed blev bli blij blijft blijven blind blir blo blob blobs block blockchain blocked
blocker blockers blocking blocks blog blogger blogging blogs blood blow blue blurred bm bo boa board
boards boasts boat bob bod bodies body boek bog bogus boiler bois bok bol bola bold bole bolsa bom
bomb bon bona bond bonds bone bones bonne bons bonus bonuses book booked booking bookmark books bool
boolean boom boost boot boots bootstrap bor bord border borders boring born borrow bort bos boss bot
both bother bott bottle bottles bottom bou bought bound boundaries boundary bounded bounds bout
boven bow bowl box boxes boy boyfriend boys bp br bra brace bracket brackets brain brainstorm
brainstorming branch branches brand branded brands brasile bre bread break breakfast breaking breaks
breast breat breath breathing breed brengen brew brick bridge brief briefly bright brilliant bring
bringing brings brit brittle bro broad broadcast broaden broader broke broken broker bron brother
brothers brought brown brows browse browser browsers browsing brug bruk brush brut bs bservable
bserver bsolute bstract bt btn bu bubble buck bucket buckets bud bude budget budgets buen buena
bueno buf buff buffer bug bugs buhok build builder building buildings builds built builtin buiten
buk bul bulk bull bullet bullets bum bump bumps bun bunch bund bundle bundled bundles buntu bur
burden bureau burg burn burning burst bus busc busca buscar bush business businesses bust busy but
butter button buttons buy buyer buyers buying buzz bv bw by bya bypass byte bytes bz bzw c ca cab
cabe cabin cabinet cabinets cable cabo cache cached caches caching cad cada cade cadem cademy cadre
caf cake cal calc calcium calcul calculate calculated calculates calculation calculations calculator
cale calend calendar calidad call callable callback called caller callers calling calls calm calor
calories cam camb cambiar cambio came camel camera cameras camino camp campaign campaigns camping
campo camps campus can canal cancel cancell cancellation cancelled cancer cand candid candidate
candidates candy cann cannabis canner cannot canonical cans cant cantidad canvas cao cap
capabilities capability capable capac capacidad capacity capaz capit capital caps capt caption
capture captured captures capturing car cara caract caracter carb carbon card cardi cards care
career careers careful carefully carg carga cargo caring carne carp carpet carr carre carried
carrier carries carro carry carrying cars cart carte cas casa case cases cash casi casino casinos
caso casos cass cast casual casually cat catal catalog catch catches catching categor categories
category cater cats caught caus causa cause caused causes causing caut cav cave cb cbd cc ccept
cceptance ccepted ccess ccording ccount cd ce cean ceil ceiling cel cela cele celebr celebrate
celebrated celebrating celebration cell celle cells cellular celui cement cen cene cent center
centers centr central centralized centre centres centro centuries century cep cer cerc cerca cere
ceremony cerr cert certain certainly certains certainty certific certificate certification certified
certo ces cet cette ceux cf cfg cg ch cha chac chain chained chaining chains chair chairs chall
challeng challenge challenges challenging cham chamb chamber champ champion championship chan chance
chances chang change changed changes changing channel channels chant chap chapter chapters chaque
char character characteristic characteristics characterized characters charg charge charged charges
charging charity charm charming chars charset chart charts chase chasing chat chauff che cheap
cheaper cheapest check checked checker checking checklist checkout checkpoint checkpoints checks
chedule cheer cheese chef cheg chegar chem chema chemical chemicals chemin chemistry cher cherry
chest chez chi chicken chief child childhood children chim chin china chip chips cho chocolate
choice choices chois choix chol cholar chool chools choose choosing chore chose chosen choses chr
christ chrom chrome chron chronic chu chul chun chunk chunks church churches churn chuy chw chwe ci
cialis cic cidade cience ciences cient cig cikin cil cin cinco cine cinema cir circ circle circles
circuit circul circular circulation circum circumstances cit citations cite cities citiz citizen
citizens city ciudad civ civil cj ck cl claim claimed claiming claims clang clar clarification
clarify clarity claro clase class classe classes classic classical classification classified
classroom clause cle clean cleaned cleaner cleaning cleanup clear cleared clearer clearly clears
clever cli clic click clickable clicked clicking clicks client cliente clientes clients clim climate
climb clin clinic clinical clip clips clock clone clones clos close closed closely closer closes
closest closet closing closure closures cloth clothes clothing cloud clouds cls club clubs cluster
clustering cm cmd cn cnt co coach coaches coaching coal coast coat cob cobra coc cock cod code codes
coding coeff coff coffee cogn cognitive coherent cohesive coin coinc coined coins coisa coisas col
colabor cold cole coll collabor collaborate collaboration collaborators collapse collapsed colle
colleagues collect collected collecting collection collections collective collects colleg college
colleges collision collisions coloc colon color colored colorful coloring colors colour colours cols
colspan column columns com comb combat combin combination combinations combine combined combines
combo combust come comedy coment comenz comer comerc comercial comes comfort comfortable comic
coming comm comma command commands comme commence comment commentary comments commerce commercial
commission commit commitment commits committed committee committing commod common commonly commun
communic communicate communication communications communities community como comp compact compagn
compan companies companion company compar comparable compare compared compares comparing comparison
comparisons compart compassion compat compatibility compatible compelling compens compensation
compet compete competing competit competition competitive competitors compilation compile compiled
compiler compiling compl complain complaint complaints comple complement complet completa
completamente complete completed completely completes completing completion completo complex
complexity compliance compliant complic complicated compliment complimentary comply component
components comport compos compose composed composite composition compound compounds compr compra
comprar compreh comprehension comprehensive compress compression comprises comprom compt compte
comput computation compute computed computer computers computes computing comun comunic con conc
conce conced concentr concentrate concentration concept concepts concer concern concerned concerning
concerns concert concise concl concluded conclus conclusion concrete concurrency concurrent
concurrently cond condensation condensed condi condiciones condition conditional conditioning
conditions condu conduct conducted cone conect conex conf confer conference confidence confident
confidential config configs configur configurable configuration configurations configure configured
configuring confirm confirmation confirmed confirming confirms conflic conflict conflicting
conflicts conform conforme confort confront confused confusing confusion congr conhe conj conjunto
conn conna connect connected connecting connection connections connectivity connector conoc conocer
conom conomic conqu cons consc conscious conse consecut consecutive consegu conseguir consensus
consent consequences conserv conservation conservative consid consider considerable consideration
considered considering consist consistency consistent consistently consisting consists console
consolid consolidate consomm const constant constantly constants constexpr constit constitu
constitution constr constrained constraint constraints constru construct constructed construction
constructor constructs consult consultant consultation consulting consum consume consumed consumer
consumers consumes consuming consumo consumption cont conta contact contacted contacto contacts
contain contained container containers containing contains contamin contar contato conte contem
contempl contemporary conten contenido content contention contents contest context contexts contin
continu continue continued continues continuing continuous continuously contr contra contract
contractor contractors contracts contrad contrast contrasting contrat contrato contre contrib
contribut contribute contributed contributes contributing contribution contributions contributor
contributors contro control controle controlled controller controlling controls controvers conv
conven convenience convenient convent convention conventional conventions conver convers
conversation conversations conversion convert converted converter converting converts convey convin
convinced cook cooked cookie cookies cooking cool cooling cooper cooperation coord coordin
coordinate coordinates coordination coordinator cop cope coped copied copies copper copy copying
copyright cor coraz cord core cores corn corner corners coron coronavirus corpo corpor corporate
corporation corporations corps corpus corr corre correct corrected correction correctly correctness
correlation correspond corresponding corrupt corrupted corruption cort cos cosa cosas cost costly
costs costume cot cotland cott cotton cou couch could couldn coun council counsel count counted
counter counters counting countless countries country counts county coup couple couples coupling
coupon coupons cour courage cours course courses court courtesy courts cous cout cov cover coverage
covered covering covers cow cozy cp cpu cr cra crack craft crash crashed crashes crashing crate
crazy cre cream crear creat create created creates creating creation creations creative creativity
creator creatures cred credentials credit credits cree creen cref creo cres crew cri crian criar
crime crimes criminal cript cripts crise crisis crist crit criteria critic critical criticism cro
croll crop cropped cross crosses crow crowd crown cru cruc crucial cruise crush crusher crushers
crushing cry crypt crypto cryptoc cryptocurrency crystal cs css csv ct ction ctions ctiv ctive
ctivity ctober ctrl cts ctual ctually ctx cu cual cualquier cuando cuanto cuatro cub cuenta cuer
cuerpo cui cuid cuidado cuisine cul culprit cult cultiv cultur cultura cultural culture cultures cum
cumpl cumulative cun cup cups cur curated cure curios curious curl curr currency current currently
curriculum curs curso cursor curve cush cust custom customer customers customize customized cut cute
cutoff cuts cutting cv cw cwd cx cy cyan cyber cycl cycle cycles cyl cyn cz czy d da daar daarom dab
dabei dad dado dados dag daga dagen dah daha dahil dai daily dak dal dalam dalla dam damage damaged
damages damer damit damp dan dana dance dancing dang danger dangerous dank dann dans dao dapat
dapter dar dara darauf dare dari dark darkness das dash dashboard dashboards dass dat data database
datas dataset datasets date dated dates datetime dating datos dau daughter dav davon day days dazu
db dc dd dded dding dditional dditionally ddress dds de dead deadline deal dealer dealing deals
dealt dear deas death deaths deb debate debe deben deber debido debris debt debug debugging debut
dec decade decades dece december decent decid decide decided decides deciding decimal decir decis
decision decisions deck decl declar declaration declarations declare declared declaring decline
declined decode decoded decomposition decor decorate decorated decoration decorative decre decrease
decreased ded dedic dedicated deel deemed deep deeper deeply def default defaults defe defeat defect
defects defend defense defensive defer deferred defin define defined defines defining definit
definitely definition definitions deg degli degrade degree degrees dei deine deix deixar dej dejar
dek del dela delay delayed dele deleg delegate delegates delegation delen delete deleted deletes
deleting deletion deliber deliberate deliberately delicate delicious delight delighted deliver
delivered delivering delivers delivery dell della delle dels delta dem demand demande demanding
demands demo democr democracy demon demonstr demonstrate demonstrated demonstrates den denen dengan
denied denk denken denn denne denomin denominator dens dense density dent dental dentifier dentify
dentist dentro dep depart department departments departure depend dependencies dependency dependent
depending depends deploy deployment depo depois deport depos deposit deposits deprecated depression
deps depth depuis deput der dere derecho derechos deren deriv derive derived deriving derm derni
dernier derr des desaf desap desarroll desarrollo desc descob descon descr describ describe
described describes describing description descriptions descriptive descriptor descub desde dese
desem desen desenvol desenvolvimento desert deserve design designated designed designer designers
designing designs desire desired desires desk desktop desp desper despite dess dessa desse dest
desta destac deste destin destination destinations destr destroy destroyed destruct destruction
destructive det detached detail detailed details detal detect detected detecting detection detects
deter determ determin determination determine determined determines determining deterministic dette
deu deur deuts deux dev devant devast deve develop developed developer developers developing
development developments devem dever device devices devoted dez deze df dg dge dh dha dhe di dia
diabetes diagn diagnose diagnosed diagnosis diagnostic diagnostics diagram dial dialog dialogue diam
diameter diamond dias dib dic dice dich dicho dici dict dictionary did didn die died dien dies diese
diesel diesem diesen dieser dieses diet dif difer diferente diferentes diff differ difference
differences different differently differs diffic difficile difficult difficulties difficulty dific
dig digest digit digital digitale digits dign dij dijo dik dil dile dilig dim dimension dimensions
dimin din dina dinero ding dingen dinheiro dining dinner dins dio dip dipl diplom dir dira dire
direct directed direction directions directive directly director directories directors directory
directs direito direkt dirig dirname dirs dirt dirty dis disability disable disabled disables disadv
disag disappe disappoint disappointed disaster disc discard discarded discip discipl discipline
disclaimer disclosure disco discount discounts discover discovered discovers discovery discr discre
discrepancy discrete discrimination discuss discussed discussing discussion discussions dise disease
diseases disfr disfrutar dish dishes disk dismiss disorder disorders disp dispar dispatch display
displayed displays dispon disponible disponibles dispos disposal dispose disposit disposition disput
disrupt diss disse dissertation disso dissol dist distance distinct distinction distinctive distingu
distinguish distinguishes distinguishing distint distr distrib distribut distribute distributed
distribution district disturb dit ditable diting dition ditor div dive divergence divers diversas
diverse diversity diversos divert divid divide divided diving divis division divorce diz dizer dj
django djust dk dl dla dmin dministr dministration dn do dob dobe doc doch dock docker docs doctor
doctors document documentary documentation documented documenting documento documents dod doel doen
does doesn doet dog dogs doing dois doit doivent dok dokument dol doll dollar dollars dolor dom
domain domains domestic domic domin dominant dominated domingo don donation donations donc donde
done donn donne donner dont door doors dop dor dorm dort dos dose doses dost dot dou doub double
doubles doubt dough dov dow down download downloaded downloading downloads downstream downtown dozen
dozens dp dr dra draft drafting drafts drag dragon drain dram drama dramatic draw drawer drawing
drawn draws dre dream dreams drei dress dressed dresses dressing drie dried drift drink drinking
drinks drive driven driver drivers drives driving dro droit drop dropdown dropped dropping drops
drove drug drugs druk drum dry ds dst dt dto dtype du dua dual duas dub duc ducation due duidelijk
duk dul dult dum dummy dump dumpster dun duo dup duplic duplicate duplicated duplicates duplication
dur durability durable durant durante duration durch during dus dust dut duties duty duur dv dvanced
dvent dvert dvis dw dward dx dy dying dyn dynam dynamic dynamically dynamics dys dysfunction dz dzie
e ea eace each eacher eact ead eader eaders eading eads eady eager eague eah eal ealand eally ealth
eam eams ean ear earch earlier early earn earned earning earnings ears eart earth eas ease easier
easiest easily eason east eastern easure easy eat eath eather eating eattle eature eatures eaut
eautiful eauty eave eb ebe eben ebens ebook ebruary ebsite ebsites ebug ec ecause ece ecember ecent
ech echan echn echnical echnologies echnology echo echt echte echter ecide ecipe ecision eck eco
ecode ecoder ecommend ecommendation ecommended econ econd econdary econds econom economic economy
ecor ecord ecords ecos ecosystem ecret ecretary ecrets ecruit ect ectangle ection ector ecure
ecurity ecycler ed eda edad edding eder ederal ederland ederlandse edge edges edia edic edical
edicine edil edirect edis edistributions edit editable edited editing edition editor editorial
editors edits edium ednesday edro edroom edu educ education educational ee eed eeded eeds eek eel
een eens eenvoud eep eeps eer eerst eerste ees eet eeting ef efault efaults efect efense efer
eference eferences eferred eff effect effective effectively effectiveness effects effet effic
efficiency efficient efficiently effort efforts efic efine efines efinition efinitions efore efresh
eft efter eftir eg egacy egal egas egel egex egg eggs egin egion egional egister egistered
egistration egistry egment ego egression egular egy eh ehavior eher ehicle ehovha ehr ei eig eigen
eigenen eigenlijk eigentlich eight eil ein eind eine einem einen einer eines einfach eing einige
einmal eins einz eis eisp eispiel eist eit eite eiter either eitr ej ejemplo ejerc ek eka ekki
ekonom eks el ela elabor elapsed elastic elated elationship elative elbourne elbst elcome eld elder
elderly ele elease elebr elect elected election elections electr electric electrical electricity
electro electron electronic electronics eleg elegant elegate elektr elektron elem element elemento
elementos elements eles elete eleted elev elevation elf elg elhi elif elig eligible elim elimin
eliminate elit elite elivery elk elkaar elke ell ella ellas elle eller elles ello ellos ellow elly
elo elow elp elper els else elseif elsewhere elson elt elta em ema email emails emb embar embargo
embarr embed embedded embedding embeds ember embers embod embr embrace eme emember emerg emerged
emergency emerging emini emissions emit emits emitted emo emoc emocr emocratic emocrats emojis
emorial emory emot emote emotion emotional emotions emove emoved emoving emp empathy empez emph
emphas emphasis emplate emplates emple employ employed employee employees employer employers
employment emporary empower empr empreg empres empresa empresas empty en ena enable enabled enables
enabling ename enate enc ench enchmark enclosing encode encoded encoding encontr encontrar encore
encounter encountered encour encourage encouraged encouraging encuent encuentra end ende ended ender
endering endif ending endl endless endorse endpoint endpoints ends ene enef enefits enem enemies
enemy ener eneral enerate enerated enerates eneration energ energet energia energie energy eneric
enf enfants enfer enfermed enforce enforcement enfr eng engage engaged engagement engaging engine
engineer engineering engineers engines english ength enh enhance enhanced enhancement enige enior
enjoy enjoyable enjoyed enjoying enjoys enk enkel enkele enn ennessee ennifer ennsylvania enorm
enorme enormous enough enqu enquanto enrichment enroll enry ens enschen ense ensemble ensuite ensure
ensures ensuring ent ental entanto entend entender enter entered entering enterprise enters entert
entertain entertaining entertainment enth enthusi entire entirely entities entitled entity entonces
entr entra entrada entral entrance entrar entre entreg entrega entren entrepr entreprene
entrepreneur entrepreneurs entreprise entreprises entrev entries entro entry ents entsprech entucky
entury entwick enu enum enumer enumerate env envelope enver envi environ environment environmental
environments envol enya eo eon eople eorg eorge eorgia ep epair eparator epart epartment epeat
ependencies ependency ephemeral epic epis episode episodes eplace eply epo epoch eport epository
eprecated epresent eps ept eptember epublic epublican epublicans eput eq equ equal equality equally
equals equation equence equential equest equip equipe equipment equipo equipos equipped equire
equired equirements equires equity equivalent er era erc ercedes erdict ere erect ereich erf erfect
erfol erform erformance erg erge ergonomic erh erhalten erhaps erial erializable eries erification
erified erify eriod eritage erived erkl erlin erm erman ermany ermes erminal ermission erms ern
ernando ero erot err erre erro error errors ers ersey ersion ersist ersistent erson ersonal
ersonality erst erste ersten ert ertificate ertified eru erusal erv ervaring erver ervice ervices
ervlet ervoor erw ery erz es esa esas esc escal escalate escalation escape escaped escapes escaping
esch eschichte escol escort escorts escr escre escrib escription esde ese esearch eserve eserved
eset esh esides esign esigner esk eskorte eslint esm eso esolution esolve esort esos esource
esources esp espa espacio espec especial especially especialmente espect esper espera espite espons
esponse espresso esqu ess essa essage essages essay essays esse essence essent essential essentially
esser essere esses ession essions est esta estab estaba estabele estable establish established
establishing establishment estad estado estamos estar estas estat estate estaurant estava este ested
estern estilo estim estimate estimated estimates esting estis estival esto estore estos estou estoy
estr estre estruct ests estud estudi estudio esu esuch esult esults esume esus et eta etached
etadata etail etails etal etc etch etect etection eten eter etermine etern eters etflix eth
etherlands ethn ethnic ethod ethods etm etr etrics etrieve etro etroit etry ets ett ette etter
etting ettings etup eturn eturns etwa etwas etween etwork eu euch euro europ europe euros eus euts
eutsch eutschland eux ev evada eval evalu evaluate evaluated evaluates evaluating evaluation
evaluator evel evelop eveloper evelopment even evening event evento eventos events eventually ever
everal every everybody everyday everyone everything everywhere evice evid evidence evident eview
eviews evil evin evision evit evitar evol evolution evt ew ewis ewish ews ewton ex exact exactly
exam examination examine examined examining example examples exams exas exc exceed exceeds excel
excelente excell excellence excellent except exception exceptional exceptions excess excessive
exchange excit excited excitement exciting exclude excluded excludes excluding exclus exclusive
exclusively exe exec execut executable execute executed executes executing execution executive
executor exem exempl exemple exemplo exempt exerc exercise exercises exhaust exhaustive exhib
exhibit exhibition exican exico exig exist existe existed existence existent existing exists exit
exited exiting exits exp expand expanded expanding expands expans expansion expect expectation
expectations expected expecting expects exped expense expenses expensive exper experi experien
experience experienced experiences experiencia experiencing experiment experimental experiments
expert expertise experts expired expl explain explained explaining explains explan explanation
explanations explanatory explic explicit explicitly explo explode exploration exploratory explore
exploring explos export exported exporter exports expos expose exposed exposes exposing exposure
expr expres express expressed expression expressions expressive ext extend extended extending
extends extens extension extensions extensive extent exterior extern external externally extr extra
extract extracted extracting extraction extracts extraord extraordinary extrem extreme extremely
exture ey eye eyebrow eyes eys ez eze f fa fab fabric fabulous fac face facebook faced faces facial
facil facile facilit facilitate facilities facility facing fact factor factors factory facts factual
faculty fade faf fail failed failing fails failure failures fair faire fairly fais fait faith fak
fake fakt fal falar fall fallback fallen falling falls fals false falta fam fame famil familia
familiar familie families famille family famous fan fancy fans fant fantas fantast fantastic fantasy
faq far fara fare fark farm farmers fas fasc fascinating fase fashion fast faster fastest fat fatal
father fato fault faut fav favor favorite favorites favour favourite faz fazer fb fc fd fe fear feas
feasibility feasible feat feature featured features featuring feb febru fecha fed feder federal fee
feed feedback feeding feel feeling feelings feels fees feet feito fel feliz fell fellow felt fem
female femin femme femmes fen fence fenced fer ferm ferr fert fertil fest festiv festival fet fetch
fetched fetching few fewer fez ff ffairs ffect ffer ffice fficer fficial ffset fg fghan fghanistan
fh fi fib fiber fic fica ficar fich fiction fid fie field fields fier fif fifth fig fight fighting
figure figured figures fil file filed filename filepath files filesystem filing fill fille filled
filler filling fills film filme films filter filtered filtering filters fim fin final finale
finalize finally financ finance financial financing find finde finden findet finding findings finds
fine fines finest finger fingers finish finished finishes finishing finns fins fir fire firebase
fired fireplace fires firing firm firma firms first fis fiscal fish fishing fit fitness fits fitted
fitting five fix fixed fixes fixing fixture fixtures fiz fj fk fl flag flagged flags flaky flash
flask flat flatten flattened flav flavor flavored flavors flaw flawed fle fleet flere fles flex
flexibility flexible flight flights flip flo float floating flood floor flooring floors flor flour
flow flower flowers flows flu fluid flush flux fly flying fm fmt fn fo foam foar foc focus focused
focuses focusing fod fog foi fois fol fold folded folder folders folk folks foll follow followed
followers following follows fon fonction fond font foo food foods fool foot footage football footer
for fora foram force forced forces forcing fore foreach forecast foreground foreign forest forever
forex forg forget forgot forgotten fork form forma formal formas format formation formats formatted
formatter formatting forme formed former forming forms formula forne forsk fort forte forth forum
forums forward forwarded forwarding forwards fos foss fost foster fot foto fotograf fotos fou fought
found foundation founded founder four fourth fp fprintf fq fr fra fract fraction frag fragment fragr
frais fram frame framed frames framework frameworks framing franc franch franchise fraud fre free
freedom freel freely frem frente freq frequ frequency frequent frequently fres fresh freshly fri
frica frican friction fridge friend friendly friends friendship frika frm fro from front frontend
frozen fruit fruits frustr fs ft fter fu fuck fue fuel fuer fuera fueron ful fulfill full fully fum
fun func funcion funciona funcs funct function functional functionality functioning functions fund
fundament fundamental funded funding funds fung funk funktion funny fur furn furnished furniture
further fuss fut futhi future futuro fv fw fx fy fyr fyrir g ga gaan gaat gab gad gag gain gained
gaining gains gal gall gallery gam gambling game gameplay games gaming gamma gan gang gant ganz gap
gaps gar gara garage garant garbage gard garden gardens garlic gas gast gastr gat gate gated gates
gather gathered gathering gating gau gave gay gaz gb gbog gc gd ge gear geb geben gebeur gebied
gebru gebruik gebruiken gebruikt ged gedaan gee geeft geeignet geen gef geg gegen geh gehen geht gek
gel geld gele geleden gelegen gem gemaakt gemacht geme gemeente gemeins gen genau gency gender gene
gener general generally generate generated generates generating generation generations generator
generic generous genes genetic geno genoeg genre gens gent gente gentle gently gents genu genuine
genuinely geom geometry gep gepl ger gera gerade geral gere germ gerne ges gesch gest gestion get
getattr gets getting gev geval geven gevo gevoel gevol gew gewe geweest gewoon geworden gez gezond
gg gh ghost gi gia giant gibi gibt gift gifts gig gilt gin ging gior gir girl girlfriend girls git
github give given gives giving gj gl glad glas glass glasses gle gleich gli glm glob global globally
globe glory gluc gluten glyph gm gmail gn gnore go goal goals gob gobierno god godine godt goed
goede goes going gol gold golden golf gone gonna good goods google gor gore gorgeous gost got goto
gotten gou gouver gouvernement gov gover govern governance governing government governments governo
governor gp gr gra graag grab grace graceful gracefully gracias grad grade grader graders grades
gradient gradients grading gradu gradually graduate graduated graf grain gram grammar gran grand
grande grandes grands grant granted grants graph graphic graphics grasp grass grat grateful gratis
gratu gratuit grav grave gravity gray gre great greater greatest greatly greement green grep grew
grey gric grid grids grill grinding grip gro grocery groep grond groot gros gross grote ground
grounded grounding grounds group groupe grouped grouping groups grow growing grown grows growth
grund grup grupo grupos gs gt gu guarante guarantee guaranteed guarantees guard guarded guards gud
guer guerra guess guessing guest guests gui guid guidance guide guided guidelines guides guilty
guitar gum gummies gun guns gur gus gust gusta gut gute guy guys gv gw gwe gx gy gym gypt gz h ha
haar hab habe haben haber habil habit habits hac hace hacen hacer hacia hack had hadde hadden hadow
hafa hag hah hai hailand hain hair hairman hak hal half halfway hall hallenge halt halten halves ham
hamb hammer hamp hampions hampionship han hana hand handed handful handing handle handled handler
handlers handles handling hands handy hang hange hanged hanges hanging hangs hank hanks hanksgiving
hann hannel hanno hans hanya hap hape happ happen happened happening happens happiness happy hapter
har haracter hard harder hardly hardware hare hared harg hari harl harles harlie harlotte harm
harmful harmless harmon harmony harness harsh hart harus harvest has hase hash hashed hashes hashing
hasn hass hassle hast hasta hat hatch hate hats hatte hatten hau haut hauv hav have haven havia
having haw hay haya haz hazard hb hc hd he head headed header headers heading headings headline
heads heal healing health healthcare healthier healthy heap hear heard hearing heart hearts heat
heated heater heating heatre heav heaven heavily heavy heavyweight heb hebben hebt hecho heck hecked
hecking hecklist heckout hecks hed heeft heel heer heets hef hefur hei height heir hel held hele
helemaal hell hello help helped helpen helper helpers helpful helping helps helsea helt hem hema
heme hemos hemp hen hence henever her herap heraus here hereby herefore heritage herm hero heroes
herr herramient hers herself hes hese hesitate het heter hether heure heures heute hev hex hey hg hh
hi hic hicago hich hid hidden hide hides hiding hief hier hierarchical hierarchy high higher highest
highlight highlighted highlighting highlights highly highway hij hiking hil hiladelphia hild hildren
hile hilip hilipp hilippines hill hills him himself hin hina hindi hinese hing hings hink hint
hinter hio hip hipping hir hird hire hired hiring his hist histogram histor historia historic
historical history hit hite hits hitting hiyo hizo hj hjem hk hl hn hnen ho hobby hoc hoch hod hoe
hoenix hog hogy hoice hoje hol hold holder holding holds hole holes holiday holidays holy hom homas
hombre hombres home homem homeowners homepage homes homework homme hommes hon hone honest honestly
honey honor hood hoof hoofd hoog hook hooks hoop hoose hop hope hopefully hopes hoping hopping hor
hora horas hore horiz horizontal horm horn horr horrible horror hors horse horses hort hos hose hosp
hospital hospitals host hosted hosting hosts hot hotel hotels hoto hotos hou houd houden hough hould
hour hours hous house household houses housing hover how however hoy hp hq hr hre hread hree href
hrem hren hrer hreshold hris hrist hristian hristians hristmas hrome hron hrough hrow hrowable hs ht
html http https hu hub hud hue hug huge huh huid huis huk hum human humane humanity humano humanos
humans humor hun hund hundred hundreds hungry hunk hunt hunting hur hurch hursday hurt hus husband
hv hva hver hvis hvor hvordan hw hy hybrid hyd hydrated hydro hyg hygiene hyn hyp hyper hyperlinks
hypoth hypothesis hys hysical hz i ia iagn iagnosis iagra ialog iam iami iamond ib iba iber ible
ibrary ic ice icense icensed ich ichael ichard iche ichel icher ichigan ici ick icket ickets icon
iconic icons icro icrosoft ict ictionary ictoria icture ictures id iddle ide idea ideal ideally
ideas idee iden ident identical identific identification identified identifier identifiers
identifies identify identifying identity ideo ideos idge idget idi idle ids idth idx ie iedere
iedereen iego iel ield ields iemand ien ienst ier ierre ies iese iet ietnam iets ieu iew iews if ife
ifecycle iff ifferent ift ig iga igen iger igeria igh ight ights ighway igital ign ignature ignor
ignore ignored ignores ignoring igration igual igure ih ihe ihm ihn ihnen ihr ihre ihrem ihren ihrer
ii ij ik ike iki ikipedia ikke ikwembu il ila ild ilder ile ilename ilent iles ili ilk ill illa
illage illegal iller illiam illiams illion illness ills illustr illustration illustrations
illustrative ilm ils ilson ilter ilver im ima imag image imagen images imagin imagination imagine
imaging ime imension imeout imer imes imestamp img imit imited imm immed immediate immediately immer
immers immersive immigr immigration immun immune immutable imon imp impact impacto impacts imper
imperative impl implant imple implement implementation implementations implemented implementing
implements implications implicit implicitly implied implies imply import importance important
importante importantes importantly imported importing imports impos impossible impr impres impress
impressed impression impressive impro improv improve improved improvement improvements improves
improving impuls in ina inaccurate inal inally inance inancial inary inaug inay inbox inc ince
incent inch inches incident incl inclu includ include included includes including inclus inclusion
inclusive incluso incoln income incoming incompatible incomplete incon inconsistent incor incorpor
incorporate incorporated incorrect incorrectly incre increase increased increases increasing
increasingly incred incredible incredibly increment incremental increments ind inde indeed
indefinitely indem indent indentation independ independence independent independently inder index
indexed indexes indexing indi india indic indicate indicated indicates indicating indicator indices
inding indings indirect indispens indiv individ individu individual individually individuals indle
indoor indow indows inds indu industr industri industrial industries industry ine inear ines inev
inexp inf infant infect infected infection infections infer inference inferior inferred infinite
infl inflamm inflammation inflate inflated inflater inflation influ influence influenced info inform
informatie information informational informations informative informed infr infra infrastructure ing
ingapore ingdom ingen inger ingh ingl ingle ingred ingredient ingredients ingres ings inhab inher
inherit inheritance inherited inherits inhib ini inici inicial inimal ining inister inistry init
initi initial initialization initialize initialized initializes initializing initially initiative
initiatives inj inject injected injecting injection injured injuries injury ink inked inkl inks
inline inm inn inne inner innesota innoc innov innovation innovative input inputs inquiry ins insan
insatz inscr insect insensitive inser insert inserted inserting insertion inside insight insights
insp inspect inspecting inspection inspir inspiration inspire inspired inspiring inst instal install
installation installed installer installing installs instance instanceof instances instant instantly
instead instit institution institutions instr instruct instructed instruction instructions
instructor instrument instruments insufficient insurance int intact intake inte integer integr
integral integrate integrated integrates integration integrations integrity intelig intellect
intellectual intellig intelligence intelligent intend intended intendo intens intense intensity
intent intention intentional intentionally inter interact interacting interaction interactions
interactive interchangeable interes interess interessante interesse interest interested interesting
interests interface interfaces interfering interior intermediate intern internacional internal
internally international internationale internet interpolate interpolation interpre interpret
interpretation interpreted interpreter interpreting interrupt interrupted interruption intersection
interv interval interven intervention interview interviews intim intimate into intr intro introdu
introduce introduced introduces introducing introduction intuit inu inuten inux inv invalid
invalidate invariant invent invention inventory invers inverse inversion inverted invest invested
investig investigate investigated investigating investigation investigations investing investment
investments investor investors invis invisible invit invitation invite invited invocation invoice
invoke invoked invokes invoking invol involve involved involvement involves involving io ion ios ip
ipeline iphone ips ipsum ir ircle ircuit ird ire irebase irect irection irector irectory irefox
irgend irgin irginia irl irlines irls irm iron irport irr irre irreversible irrit irrors irst
irthday irtual is isa isable isabled isang isconsin iscount iscover iscovery ise ish isi isinstance
ision isit isk island islands isn isney isol isolate isolated isolation ispatch isplay ispose iss
isset issing ission isso issouri issue issued issues ist ista iste isting isto istor istory istrict
ists isual it ital italian itar itchen itcoin ite item items iter iteral iterate iteration
iterations iterator itertools ites itgl ith ither ithin ithout itle itmap itness ito its itself itt
ittle itts itu ity iu iv ive iven iver iverpool ivil iving ivision iw ix ixed ixel ixing ixture iy
iya iyi iyo iyong iz ize ized j ja jaar jack jacket jag jail jak jako jal jam jamais jan janu
janvier jar jard jaren jargon jas jau jav java javafx javax jaw jazz jc jd je jeans jed jede jeden
jeder jedoch jeg jej jemand jen jenter jer jes jest jet jetzt jeu jeune jeunes jeung jeux jew jewe
jewelry jf ji jih jij jika jing jir jira jj jk jm jo job jobs jog jogo jogos join joined joining
joint joka joke joker jong jorn jos jot jou jour journ journal journalist journey jours jouw jov joy
jp jq jr js jsem json jsou jt ju jud judge judgment judicial jue juego juegos jug juga juice juin
juiste jul juli jullie jum jump jun juni junior junk junto jur jurisd jury jus jusqu just juste
justice justified justify jw jwt jy k ka kab kad kadar kah kai kaj kak kakhulu kako kal kala kale
kam kama kami kamp kan kana kandi kang kanggo kann kannst kans kant kanyang kao kap kar kara
karakter karena karo kart kas kasut kat kata katika kau kaufen kaw kay kaya kaz kb kc kd ke keb ked
keen keep keeping keeps keer kein keine keinen kek kel kell kem ken kend kenn kennen kennis kep
kepada kept ker kernel kes ket kev key keyboard keyed keys keyword keywords kg kh khi kho ki kick
kid kids kie kiezen kijken kil kill killed killer killing kills kilom kim kin kind kinderen kinds
king kingdom kini kip kir kis kiss kit kita kitchen kits kj kk kl kla klahoma klanten klar klass kle
klein kleine kleinen kleur km kn kne knee knew knife knobs knock know knowing knowledge
knowledgeable known knows knr ko kod koe koh koj koja koje koji kok koko kol kole kom komb komen
komm kommen kommer kommt kommun komple komt kon kona kond kong konk konnte kons kont kontakt kop
kopen kor kore kort kos kost kosten kostenlos kot kotlin kou kp kr kra kraine kre krij krijgen
krijgt krit kro kry kt kter ktor ku kub kuch kud kuf kug kui kuin kuj kuk kul kull kullan kum kuma
kun kung kunne kunnen kunst kunt kunye kup kur kuri kurz kus kut kuti kuv kuwa kv kval kw kwa kwal
kwaliteit kwam kwargs kwaye kwe kwenye kwi ky kz l la laat laatste lab labama label labeled labels
labor laboratory labour lac lace lack lacks lad ladies lado lady lag laga lagi lags lagu lah lahko
laid lain lak lake lal lam lambda lamp lan land landed landing lands landsc landscape lane lanet
lang lange langs language languages lanning lans lant lanz lap laptop lar larg large largely larger
largest largo lark las laser lash laska lass lassen lassic last lasting lat late lately laten
latency later latest latform lati latitude latten latter latz laude laug laugh launch launched
launcher launching laund laundry lav lava lavor law lawn laws lawyer lawyers lay layer layered
layers layout layouts laza lazy lb lber lbert lbl lbs lbum lc ld le lead leader leaders leadership
leading leads leaf league leak leaking lean leaned leaning leanup lear learn learned learning lease
least leather leave leaves leaving leb lebih lect lectric lecture led leed leep leer left leftover
leg legacy legal legend legendary legis legisl legislation legit legitimate legs leh lei leicht leid
leider leis lek lekker lem lement lemon len lenders leng length lengths lens lenses lent leo ler
leren lert les less lesson lessons leswaku leswi let lets lett letter letters letting letz letzten
leuk leuke leur leurs lev leve level leveland levels leven lever lex lexander ley leyi lf lg lhe li
liability lib liber liberal libert libr libraries library libre libro lic lice license licensed
licenses licha licht lick lid lider lides lie lief liegen liegt lien lient lies lieu lif life
lifecycle lifestyle lifetime lift lig light lighter lighting lights lightweight lign ligne lignment
ligt lij lijkt lik like liked likely likes likewise lil lim limit limitation limitations limited
limits lin line linear liner lines ling lingering lingu linha link linked linking links lint linton
linux lip lips liqu liquid lis list lista liste listed listen listener listeners listening listing
listings lists lit lite liter literal literally literals literary literature litt little liv live
lived liver lives living livre livro lizabeth lj ll llah llam lle lleg llegal llegar llen llev
llevar lliance llinois llow llows lluminate lo load loaded loader loaders loading loads loan loans
loat lob lobal lobby loc local locale locales localhost locally locals locate located locating
location locations locator lock locked locking locks lod log logged logger logging logic logical
login logo logout logs loi loin lok lokal loko lol lomb lombok lon lone long longer longest
longitude longo loo lood look looked looking looks lookup loom loop loops loor loose lor lori lorida
loro lors lorsque los lose losed loses losing loss losses lost lot lots lottery lou loud lounge lov
love loved lovely lover lovers loves loving low lower lowercase lowest loyal lp lpha lready ls lse
lso lst lt ltern lternative lternatively lthough ltimate ltra lu lua lub luc luch luck lucky lucr
lue luego luetooth lug lugar lugares lugin lugins lui luk lum lun lunch lung lus lut lux luxurious
luxury luz lw lways ly lying lymp lympic lyrics m ma maak maakt maand maanden maar maat mab mac mach
machen machine machinery machines macht macro mad made mae maf mag magaz magazine magazines mage
mages magic magical magn magnet magnetic magnific magnitude mah mai mail mailbox main mainly
mainstream maint maintain maintained maintaining maintenance maintenant maior mais maison maj major
majority mak maka make maken maker makers makes makeup making maks mal malad male males malformed
mali mall malloc malo malware mam mama man mana manage managed management manager managers manages
managing mand mandatory mane maneira manera mang mange manier manif manifest manifests manip
manipulation mann manner mano mant manten mantener manual manually manufact manufacture manufactured
manufacturer manufacturers manufacturing many map mapped mapper mapping maps mar mara marc marca
march mare marg margin mari marijuana marine mark markdown marked marker markers market marketing
marketplace markets marking marks marque marriage married mars marshal mart marzo mas masa mascul
mash mask masks mass massa massage massasje massive mast master mat mata match matched matches
matching mate mater materia material materials math mathemat matin matplotlib matr matrices matrix
mats matt matter matters mattress matur mature mau mav max maxim maximize maximum may maybe mayo
mayor mazon mb mba mc md me mea meal meals mean meaning meaningful means meant meantime meas
measurable measure measured measurement measurements measures measuring meat mechan mechanical
mechanics mechanism mechanisms med medi media median mediante medic medical medication medications
medicine medicines medida medidas medio medios meditation medium mee meer meest meeste meet meeting
meetings meets meg meget mehr mei meille meilleur mein meine meiner meio meisten mej mejor mejores
mel melhor melhores mell melt mem memb member members membership membr membres membuat memil
memiliki memor memorable memories memory memset men menc mencion mend meng mening menj menjadi menn
menor menos mens mensaje mensen ment mental mente mention mentioned mentions menu menus meny mer
merc mercado merch merchandise mere mereka merely merg merge merged mergency merges merging merica
merican mericans merika merk merupakan mes mesa meses mesh mesma mesmo mess message messages
messaging messed mest mesure met meta metabol metadata metal metals mete meter meters meth method
methods metric metrics metro metros mettre meu mewn mex mez mf mg mga mh mi mic mice mich micro
micros mid midd middle mie mientras mieux mig might migr migrate migrated migration migrations mij
mijn mik mil mild mile miles milestones milieu milit military miljo milk mill milli million millions
milliseconds millones mim min mina mind minder minds mindset mine miner mineral minerals minha mini
minim minimal minimize minimum mining minister ministry minn minor mins mint minus minute minuten
minutes minutos mir mirror mirrored mirrors mis mise misleading mism misma mismatch mismo miss
misschien missed misses missing mission missions mist mistake mistakes mit mith mitt mix mixed mixes
mixing mixture mj mk mkdir ml mm mma mme mn mo mob mobil mobile mobility mock mod moda modal mode
model modeled modeling modelo modelos models moder moderate modern moderne modes modest modification
modifications modified modifier modifies modify modifying modo module modules moe moet moeten mog
mogelijk mogu moi moins mois moist moisture mok mol mold mole molecular molt molto mom moment
momento momentos moments momentum mon mond monde monet monetary money mong mongoose monitor
monitoring monster mont month monthly months monument moo mood mooi mooie moon mor moral more
morning mort morte mortgage mos most mostly mostr mostra mostrar mot mother motion motiv motivated
motivation motivational motivo moto motor mots mou mount mountain mountains mounted mouse mouth mov
move moved movement movements moves movie movies moving moy mp mpact mper mph mpire mplement
mplementation mployee mport mportant mports mpro mpty mq mr ms msg msterdam mt mu mua muaj much
muchas mucho muchos mud mug muit muita muitas muito muitos mujer mujeres muk mul mula mulher
mulheres mult multi multiline multip multipl multiple mum mun mund mundial mundo mung municip
municipal mur murder muri mus muscle muscles muse museum mush music musical musicians muss must mut
mutable mutate mutation mutta mutual muut muy mv mw mx my mycket mys myself mysql mysqli myst myster
mysterious mystery myth mz n na naa naam naar nab nable nabled nac nach nacional nad nada nag nah
nail naj nak nake naked naken nal nalysis nalytics nalyze nam nama name named namelijk names
namespace naming nan nand nang nano nap nar narr narration narrative narrow narrower nas nast nat
nation national nationale nations nationwide native natu natur natural naturally nature natuurl
natuurlijk nau nav navbar nave navig navigate navigation naz nb nc nce nch nclude ncludes ncode
ncrease nd nda nde ndeed ndefined ndep ndependent nder nderson ndex ndi ndia ndian ndiana ndividual
ndones ndonesia ndre ndrew ndroid ndustr ndustrial ndustry ndy ndzi ne near nearby nearest nearly
neat neben nebo nec neces necesario necess necessarily necessary neck ned need needed needing needs
neg negative negatively negligible negoc negoti nehmen nei neigh neighbor neighborhood neighbors
neighbour neither nej nek nel nella nem nemen nen nep ner nergy nerv nerve nervous nes nest nesta
neste nested nesting net nett network networking networks neu neue neuen neur neuro neut neutral nev
never nevertheless new newer newest newline newly news newsletter newsp newspaper next nez nf nfo
nform nformation nformationen nfortunately ng nga nge ngeb ngel ngela ngeles ngh nghi ngine ngineer
ngineering ngland nglish ngo ngok ngwa nh nhi ni nic nice nicely nich niche nicht nichts nick nicode
nidos nie niet niets nieuw nieuwe nif nig night nights niin nije nik nil nim nimal nimation nin nine
ning ninu nion nip nique nit nited niti nitial nitialize nitialized nity niv niveau nivel nivers
niversal niversidad niversity nix niya nj nje nject njeg njih njoy nk nke nknown nl nless nlike
nline nly nm nn nna nne nnov nnovation nnual no nob nobody noch noche nod node nodes nodig nog noi
noise noisy noite nok nom nombre nombreuses nombreux nome non none nood nooit nor nord norge norm
normal normalization normalize normalized normally nors norsk norske norte north northern nos nose
nosotros noss nossa nosso nossos nost not nota notable notamment note noted notes nother nothing
notice noticed noticing notification notifications notified notify noting notion notre nou noun nour
nous nouv nouve nouveau nouveaux nouvelle nouvelles nov nova novas novel novels november novembre
novo novos now nowledge nown np npm nput nq nr ns nsert nside nspect nst nstagram nstall nstallation
nstalled nstance nstant nstead nstit nstitute nstituto nstructions nsupported nsurance nsure nswer
nswers nt ntario ntawm ntchito nteger ntegr ntegration ntel ntelligence ntent nter nteraction
nteractive nterest nteresting nterface nterior ntern nternacional nternal nternational nternehmen
nternet nterprise nterrupted ntertainment nth nthony nti ntire ntity nto nton ntonio ntre ntries
ntroduction ntry nts nu nuc nuclear nue nuest nuestra nuestras nuestro nuestros nueva nuevas nuevo
nuevos nui nuit nuk null nullable nullptr num numa number numbered numbers numer numerable numeric
numero numerous numpy nums nun nunca nur nurse nursing nut nutr nutrients nutrition nuts nv nvalid
nvest nvestment nvironment nvironmental nvocation nvoke nw nwere nws nx ny nya nye nything nyway nz
o oa oach oad oading oal oan oard oast oauth ob obert obierno obile obin obj object objective
objectives objects objet objetivo objeto oblig obligation obligations obra obras obrig obs obsc
observ observable observation observations observe observed observer observing obsolete obst obt
obtain obtained obtaining obten obtener obvious obviously oc ocal ocas ocate ocated ocation ocations
occ occas occasion occasionally occasions occup occur occurred occurrence occurrences occurs ocean
och oche ochen ocial ociety ock ocker ocket ocs oct octor ocument ocumentation ocup ocus od odal
oday odcast odd odds ode odel oder odern odes odified odify odo odos odule ody oe oes of ofere
oferta off offee offense offensive offer offered offering offerings offers offic office officer
officers offices official officially officials offline offre offset offsets ofic oficial ofrec
ofrece oft often oftware og oga ogether ogger ogging ogic ogin ogni ogo ogs oh ohn ohne ohnson ohun
oice oid oil oils oin oint oints ok okay oken okens oker oktober oku okyo ol olan olar olarak old
olden older oldest oldu ole oleh olf oli olice olicy olid oliday olit olive olks oll olla
ollaboration ollapse ollect ollection ollections ollege ollow ollowing ollywood olomb olombia olor
olorado olors olt olumb olumbia olume olumn olution olutions oly om oma omain oman omb ombine
ombined omdat ome omen oment omes omething ometimes omgeving omin omit omitted ommand ommands omment
omments ommerce ommercial ommission ommit ommittee ommon ommons ommun ommunication ommunications
ommunity omo omp ompanies ompany ompar ompare omparing omparison ompatibility ompet ompile omplete
ompleted ompletion omplex omponent ompound omput ompute omputer omun on ona onald onathan onc once
onclick oncrete oncurrent ond onda onday onde onder ondernem onderste onderzoek ondition onditions
ondon one ones oney onf onference onfig onfiguration onfigure onfirm onflict ong onge ongo ongoing
ongress onitor online only onn onna onnect onnection onnector ono ons onse onserv onsider onsole
onst onstant onstants onster onstit onstitution onstraints onstruct onstruction onstructor onsult
onsumer ont ontact ontainer ontains ontakt onte ontent ontents ontext onth ontin ontinu ontinue onto
ontr ontract ontrol ontroller ontst ontw ontwikk onus onvention onvert ony onye onze oo ood oogle
ook ookie ookies ooking ooks ookup ool oolean ools oom ooma ooms oon oop ooper oor oordinate
oordination oore oose oot ootball op opacity opaque opd ope open opened opening opens oper opera
operate operated operates operating operation operational operations operator operators oph opin
opinion opinions opl ople oploss oportun opp oppon opponent opportun opportunities opportunity oppos
opposed opposite opposition opr ops opt optical optim optimal optimistic optimization optimize
optimizing option optional optionally options opts opular opy opyright oq or ora oracle oral orang
orange oraz orce ord ordan orden order ordered ordering orders ordinary ore orea orean oreign
oreover orest orex org organ organic organis organisation organisations organism organiz
organization organizations organize organized organizes ori orient orientation orig origin original
originally ork orker orkers orkflow orking orks orkspace orld orm ormal ormalize ormat ormats
ormatting orn orning orno oro orona oronto orp orphan orpor orporate orporation orrect ort ortable
ortal orth orthern ortland orto ortugal orum orward os osc ose oseph osh osition oslo osob ospital
oss ost osta osted osten ostgre oston osts ot otal ote otel otels otes oth other others otherwise
othing otice otification otion oto otor otra otras otre otro otros ott otter ottom otu ou ouble ouch
oud oude ought ouis oul ould oun ouncil ound oundation oung ount ountain ounter ountry ounty our
ource ournal ours ourse ourselves ourt ous ouse ouston out outcome outcomes outdated outdoor
outdoors oute outer outes outfit outh outhern outlet outline output outputs outr outra outras
outright outro outros outs outside outstanding outube ov ova ovat ove ovember oven over overall
overcome overflow overhead overl overlap overlapping overlaps overlay overlays overlook overn
overnight overnment overnor overridden override overrides overriding overs overse overseas oversized
overview overw overwhel overwhelm overwhelming overwrite overwritten ovid ovie ovies oving ow owa
oward ower owever owl own owned owner owners ownership owning ownload owns ox oxid oxygen oy oyal
oyota oys oz ozilla p pa paar pac pace pache pacientes pack package packages packaging packed packet
packing pad pada padding padre pag pagar page pager pages pagina pagk pago pags pai paid pain
painful paint painted painting paintings pair paired pairs pais pak pal palab palabras palav pale
palette palettes paling palm pam pan pand pandas pandem pandemic pane panel panels pang panic panish
panor pant pants pap papel paper papers par para parad paragraph paragraphs paral parallel param
parameter parameters params paras parc parce parcel pare parece parent parents parfait parfois
parity park parking parks parl parler parse parsed parser parses parsing part parte partes parti
partial partially partic particip participant participants participar participate participated
participating participation particle particles particular particularly particuli partido partie
parties partir partition partner partners partnership parts party pas pasa pasado pasar pase paso
pass passa passado passage passar passe passed passen passenger passengers passer passes passing
passion passionate passive passport passwd password past pasta paste pasted pat patch patched
patches patent path paths patience patient patients patio patr patri patron pattern patterns pau
pause pauses pav pawn pay paying payload payment payments pays paz pb pc pd pdate pdated pdates
pdating pdf pe peace peaceful peak peaker pear pec pecial pecifically pecify pect ped pedi pedido
peed peer peers peg pel pela pelas pele pelo pelos pem pemb pen pena penal penalty pend pendant
pending penetr peng penis pens pensar pense pension pent pentru peny people pep pepper pequ peque
per perating peration perations perc perce percent percentage perception perd perder perf perfect
perfectly perform performance performances performed performing performs perg perhaps period periods
perm permainan perman permanent permanently permet permission permissions permit permite permits
permitted pero pers persist persisted persistence persistent persists person persona personal
personality personalized personally personas persone personen personn personne personnel personnes
persons persoon perspect perspective perspectives pert pes pesar peso pesquisa pesso pessoa pessoas
pest pet petit petite petition petits pets peu peut peuvent peux pf pg ph pharm pharmac pharmacy
phase phases phen phenomen phi philos philosoph philosophy phoenix phone phones phosph phot photo
photograph photographer photographs photography photos phr phrase phrases phys physical physically
physician physics pi pia piano pic pick picked picking picks pickup pics pict picture pictures pid
pie piece pieces pied piedra piel piele pieler pien pier pig pii pik pikeun pil pile pill pills
pilot pin pine ping pink pinned pins pint pione pip pipe pipeline pipelines pipes pir pirit pis pisc
pisode piss pist pit pitch pitfalls pivot pixel pixels pizza pj pk pkg pl pla plaats plac place
placed placeholder placement places placing plain plais plaisir plan plane planes planet planned
planning plano plans plant planta plante plants plasma plast plastic plat plata plataforma plate
plates platform platforms plausible play played player players playful playing plays ple pleasant
please pleased pleasure plein plek plenty pli plit pload plot plt plug plugin plugins plumbing plus
plusieurs plut pm pn pne png po pob pobl poc pocket pockets poco pod podcast pode podem podemos
poder podr poem poetry pog poh poin point pointed pointer pointers pointing points pois poison poj
pok poker pol polar pole polic police policies policy polish polished polit politely politi
political politicians politics politique poll polling pollution poly pom pon pond poner pont ponto
pontos pool pools poor pop popping popul popula popular popularity populate populated population
populations popup por porcelain porn porno porque port porta portable portal porte portfolio portion
portions portr portrait ports pos pose posible posit position positional positioning positions
positive positively positives poss possess possession possibil possibilities possibility possible
possibly possui post posted poster posterior posting posts pot potencial potent potential
potentially potreb pou pouco pounds pour pourquoi pourrait pouv pouvez pouvoir pov pove pover
poverty pow powder power powered powerful powers poz pp ppend pper pple pplication pply pportun ppro
pproach pproval pps pq pr pra prac pracht pract practical practice practices practition pragmatic
praise prakt pratic pratique prav pray prayer pre prec preced precedence precedent preceding precio
precios precious precis precisa precise precisely precision preciso pred predict predictable
predicted prediction predictions pref prefer preference preferences preferred prefers prefix
prefixes preg pregn pregnancy pregnant prek prelim prem premature prematurely premi premier premium
pren prend prendre preoc preocup prep prepar preparation prepare prepared preparing prepend
prerequisite prerequisites pres prescription presence present presentation presentations presente
presented presenting presents preserv preservation preserve preserved preserves preserving presid
president presidente presidential press pressed pressing pressure prest presumably pret pretend
pretty prev preval prevent preventing prevention prevents preview previous previously prez pri price
priced prices pricing pride prij prijs pril prim prima primarily primary prime primeira primeiro
primer primera primero primitive primitives prin princip principais principal principales
principalmente principle principles pring prings print printed printer printf printing println
prints prior priorit priorities prioritize priority prip pris prise prison priv privacy privat
private privile prix prize prizes pro prob probability probable probably probe probes probl proble
probleem problem problema problemas problems proc proced procedure procedures proceed proceeding
proceeds procent proces proceso process processed processes processing processo processor procur
prod produ produce produced producer producers produces producing product producten production
productive productivity producto productos products produit produits produk produkt produto produtos
prof profes profesional profess profession professional professionally professionals professor
profil profile profiles profiss profissionais profissional profit profitable profits profound
profund program programa programas programm programma programme programmes programming programs
progress progressive prohib proj project projected projection projects projekt projet projeto prol
prolong prom promet promin prominent promise promised promises promising promo promoc promot promote
promoting promotion promotional promotions prompt prompting prompts pron proof prop propag propagate
proper properly properties property propia propio propor proporcion proport proportion propos
proposal proposals propose proposed proposing propr propre propri propriet props pros prose prospect
prospective prospects prosper prost prostit prot protagon prote protect protected protecting
protection protective protein proteins protest proto protocol proud prov prove proved proven
provenance proves provid provide provided provider providers provides providing provinc province
proving provision provisions provoc proxim proxy proyect proyecto prue prune prv prz prze przed
przez przy ps psy psych psychological psychology pt ptim ption ptional ptions ptr pu pub publ publi
public publication publications publicly publish published publisher publishes publishing pud pueblo
pued pueda puede pueden puedes pues puesto puis pul pull pulled pulling pulls pulse pump pun punch
punct punctuation punt punto puntos pup pupp pur purch purchase purchased purchases purchasing pure
purely purple purpose purposes purs pursue pus push pushed pushes pushing put putnik puts putting
puzz puzzle pv pw pwd px py pyg pygame pytest python q qa qab qar qb qe qhov qi qil ql qm qp qq qr
qs qt qu qua quad quadr quais qual qualidade qualified qualify qualities quality qualquer quan quand
quando quant quantity quanto quare quart quarter quase quasi quatre quatro que qued queda queen quel
quelque quelques quem quer queries query querying quest questa question questions questo queue qui
quick quickly quien quienes quiere quiet quipment quis quit quite quiz quo quod quoi quot quote
quoted quotes quotid quoting quy qw r ra rab rac race races racing rack racker racks racle ract
ractice rad rade rader radi radiation radical rading radio radius raf raft rag rage ragen ragment
ragon rah rail railer railing rain raining rais raise raised raises raising raison rak rally ram
rame ramework ramp ran ranc rance ranch rancis rancisco rand rande random rang range ranges ranging
rank ranked ranking ranklin ranks rans ransaction ranscript ransfer ransform ranslate ransport rant
rap raph raphics rapid rapide rapidement rapidly rapp rapper rapport raq rare rarely ras rasil
raster rat rate rated rates rather rating ratings ratio rational rationale ratis rau rauen rav ravel
raw ray raz razil rb rban rbe rbeit rbeits rc rch rchitect rchitecture rchive rchives rd rder rders
re rea reach reachable reached reaches reaching react reaction reactions read readability readable
reader readers readily readiness reading readonly reads ready reak reakfast real realidad realistic
reality realiz realizado realizar realize realized realizing really realm realmente ream rear reason
reasonable reasonably reasoning reasons reassurance reat reate reated reates reating reation reative
reatment reb rebuild rebuilding rebuilt rec recall recap rece receber receipt receive received
receiver receives receiving recent recently recept reception recher recherche recht recib recip
recipe recipes recipient recl recogn recognition recognize recognized recom recomend recomm
recommend recommendation recommendations recommended recon reconcile reconoc reconsider reconstruct
reconstruction record recorded recording recordings records recover recovered recovery recr recre
recreate recreated recruit recruitment rect rectangle rectangular recuper recursion recursive
recursively recursos recycl recycling red redd rede reden redes redesign redirect redirected
redirects redis redistribute redit redo redraw redu reduce reduced reduces reducing reduction
redundant ree reek reen ref refer reference referenced references referencing referred referring
refers refine refix reflect reflected reflection reflects reflex reform refr refrain refresh
refreshed refreshing refriger refs refuge refund refuse refused reg regard regarded regarding
regardless regards regel regenerate regex regexp regime region regional regions register registered
registering registers registr registration registro registry regon regress regression regret regul
regular regularly regulation regulations regulatory rehabil rehe rein reinstall reis reject rejected
rejection rejects rek rel relacion reland relat relate related relates relating relation relations
relationship relationships relativ relative relatively relatives relax relaxation relaxed relaxing
relay rele release released releases relev relevance relevant reli reliability reliable reliably
relied relief relies relig religion religious reload rely relying rem remain remainder remained
remaining remains remark remarkable remed remember remembered remier remind reminded reminder remium
remodel remote remotely remov removal remove removed removes removing ren rena rename renamed rench
rencontre rend render rendered renderer rendering renders rendre renew renov renowned rent rental
rentals rep repaint repair repairs repar repare repe repeat repeated repeatedly repeating repeats
repet replac replace replaced replacement replaces replacing replay replic replica replied replies
reply repo report reported reporter reporting reports repos repositories repository repr represent
representation representative representatives represented representing represents repro reprodu
reproduce reproduced reproduction reput reputation req requ requer request requested requests
require required requirement requirements requires requiring requis res rescue rese research
researchers resence resent reserv reservation reserve reserved reserves reset resets resetting resh
resid residence resident residential residents residual resil resist resistance resistant resize
resol resolution resolve resolved resolver resolves resolving reson resort resource resources resp
respe respect respectfully respective respectively respecto respects respir respond responded
respons responsabil responsable response responses responsibilities responsibility responsible
responsive respuesta ress rest restart restaur restaurant restaurants reste resto restoration
restore restored restores restoring restr restrained restrict restricted restriction restrictions
restructure result resultado resultados resulted resulting results resume resumed resumes ret retail
retailers retain retained retention retir retired retirement retour retr retreat retries retrieval
retrieve retrieved retrieves retrieving retro retrofit retry return returned returning returns reun
reusable reuse reused rev reve reveal revealed reveals revel reven revent revenue revers reverse
reversed revert reverted reverting review reviewed reviewer reviewers reviewing reviews revious
reviously revis revise revision revive revol revolution reward rewarding rewards rewind rewrite
rewriting rewritten rey rez rezult rf rfahr rg rgan rganization rgb rgba rgeb rgentina rgs rgument
rguments rh rhs ri rian rib ribunal ric rice rices rich richer richt richtig rid riday ride rides
ridge riding ried rien riend riends rient ries rif rig rigger right rights riginal rij rim rimary
rime rin rince ring rings rint rior riority rip ris rise rish rising risk risks risky rist rit
ritain rite riter riteria rites riting ritish ritual riv rivacy rival rivate rive river rize rizona
rk rl rlando rleans rm rmy rn ro road roadmap roads rob robably roble roblem robot robust roceed
rocess rocessing rock rocks rod rode rodu roduct roduction roducts roduk rodukt rodukte rof
rofessional rofessor rofile rogram rograms rogress rogressive roject rojects rojekt rok roku rol
role roles roll rolled roller rolling rom roman romance romantic romise rompt ron rond ront roof
rook rooklyn room rooms root roots rop roperties roperty roposed ros rose roses ross rot rotate
rotation rote rotection roto rotocol rou rough roughly roulette round rounded rounds roup roups rout
route routed router routes routine routing rov rovid rovide rovider row rown rows rowser roxy royal
roz rozent rq rr rray rrays rror rrors rs rst rt rthur rticle rticles rtifact rtikel rtist rts ru
rub rubber rubric ruce ruck rud rue rug ruh ruim ruimte rule rules ruling rum rump run rund rune
runner runners running runs runtime rural rus rush rusher rust ruz rv rw rx ry rz s sa saa saat sab
sabe saber sac sacr sacrific sad saf safe safely safer safety sag sage sagen sagt sah sai said sail
sais saison saj saja sak saka sake sal sala salad salah salary sale sales salle salon salt salud
salv sam sama same samen sammen samo samp sample samples sampling samt san sana sand sandbox
sandwich sang sangat sanit sanitize sanity sans sant sap sar sareng sat satellite satisf
satisfaction satisfied satisfies satisfy satu satur sau sauce sav save saved saves saving savings
savoir saw say saya saying says sb sc scaffold scal scala scalar scale scales scaling scan scanf
scanner scanning scans scape scar scared scatter scen scenario scenarios scene scenes sch sche sched
schedule scheduled scheduling schema schemas scheme schn schnell schol scholar scholarship schon
school schools schrij schw schwer science sciences scient scientific scientists scm sco scope scoped
scopes score scored scores scoring scr scratch scre screen screening screens screenshot screenshots
screw script scripting scripts scroll sculpt sd sdk se sea seal sealed seam seamlessly search
searchable searched searches searching season seasonal seasons seat seating seats seb sebagai sebel
sec secara second secondary seconds secret secrets sect section sections sector sectors secur secure
secured security sed seda sedan sede see seed seeded seeds seeing seek seeking seeks seem seemed
seemingly seems seen sees seful seg segment segmented segments segu seguir segunda segundo seguridad
seguro sehen sehr sei sein seine seinem seinen seiner seis seit seja sek seks sel selbst sele
seleccion select selected selecting selection selective selectively selector selectors selects self
sell selle seller sellers selling sells selon selv sem semaine semana semanas semantic semantics
semble semester semi sempre semua sen senc send sender sending sendo sends seng seni senior seniors
sens sense sensible sensitive sensitivity sensor sensors sent sentence sentences sentido sentiment
sentinel sentir senza seo sep separ separate separated separately separates separation separator
separators seper seperti sept september septembre seq sequ sequence sequences sequencing sequential
ser sera serait seria serial serialization serialize serialized serializers serie series serious
seriously seront serr sers serta serv serve served server servers serves servi service services
servicio servicios serving servir ses sess session sessions set sets sett setting settings settle
settled settlement setup seu seul seule seulement seus seven sevent sever several severe severity
sex sexo sext sexual sexy sf sg sh sha shade shades shadow shaft shake shall shallow shame shape
shaped shapes shar share shared shares sharing sharp she shed sheeg sheet sheets shel shelf shell
shells shelter shi shield shift shifted shim shine ship shipped shipping ships shirt shit shock shoe
shoes shoot shooting shop shopping shops short shortcuts shorter shortest shorthand shortly shot
shots should shoulder shoulders shouldn show showcase showed shower showing shown shows shr shut
shutdown si sia sian sib sibling sic sich sicher sick sid sida side sidebar sides sideways sido sie
siempre siendo sig sight sign signal signals signature signatures signed signific significa
significance significant significantly signing signs sigu siguiente siis sik sil silence silent
silently silver sim similar simpl simple simplement simpler simples simplest simplic simplicity
simplified simplifies simplify simply simulate simulated simulation simulator simult simultaneously
sin since sind sine sing singer singing single singles sinh sink sinn sino sint sip sir sis sist
sistem sistema sistemas sister sisters sit site sites sitio sits sitting situ situated situation
situations siv six sixth siya siz size sized sizeof sizes sizing sj sk ska skal ske sketch skew ski
skill skilled skills skin skip skipped skipping skips sklearn skr skulle skup sky sl sla slag slam
slamic sland slands slash slate slave sle slee sleep sleeping slic slice slices slide slider sliders
slides slight slightly slim slip slo slog slot slots slow slowly slug sm small smaller smallest
smart smarter smartphone smartphones smell smile smo smoke smoking smooth sn snack snake snap
snapshot snapshots sne snel snippet snippets snow so soap sob sobre soc soccer soci sociais social
sociale sociales sociedad sociedade societ society socio sock socket sod sofa sofort soft software
sog sogar soil soir soit sok sol solar sold soldiers sole solely solic solicit solid soll sollte
sollten solo solution solutions solve solved solving som some somebody somehow someone somet
something sometimes somewhat somewhere somm sommes somos soms son sondern song songs sono sonra sons
sont soo soon sooner soort sop soph sophisticated sor sorg sorry sort sorte sorted sorts sos sost
sou sought souha souhait soul sound sounds soup sour source sourced sources sous sout south southern
souvent sov sow sowie soy sp spa space spaces spacing spacious spam span spann spans spar spare
spark spatial spawn spawned spawning spe speak speaker speakers speaking speaks spec special
specialist specialists specialized specially specialty species specif specific specifically
specification specifications specified specify specifying specs spect spectacular spectrum
speculation speech speed speeds spel spelen spell spend spending spent spielen spin spins spir
spirit spiritual spl split splits splitting spo spoke spoken spokes spons sponsor sponsored spont
sport sports spot spots spotted spouse spr spraw spray spre spread spreadsheet spring sprintf sprite
sprites spy sq sql sqlite sqrt squ squad square squash sr sra srael sraeli src ss ssay ssembly ssert
ssertion ssess sset ssign ssistant ssoci ssociate ssociation ssue ssues st sta staan staat stabil
stability stable stack stacked stacks stad stado stados staff stage staged stages staging stainless
stake stakeholders stale stamp stan stance stand standalone standard standards standing stands stap
star stark stars start started starter starting starts startup stash stat state stated statement
statements states static stating station stations statist statistical statistics stato stats statt
status statuses stav stay stayed staying stays std stderr stdin stdout ste steady steam steeds steel
steer stehen steht stell stellen stem step stepped steps ster stick stiff stil still stim stimul
stir stitch stmt sto stock stocks stolen stom stomach stone stones stood stop stopped stopping stops
stor storage store stored stores stories storing storm story str stra straight straightforward
strain strange strap strat strateg strategic strategies strategy straw stray strconv stre stream
streaming streams street streets strength strengthen stress stret stretch strict strictly stride
strike striking string stringify strings strip stripped stripping strips strive strlen stroke strong
stronger strongly struck struct structs structural structure structured structures strugg struggle
struggling stu stub stuck stud student students studied studies studio study studying stuff stuk
stunning stup stupid sty styl style styled styles styling stylish su sua sually suas sub subject
subjects submission submit submitted submitting subprocess subs subscrib subscribe subscriber
subscribers subscription subse subsequent subset subsid subsidi substance substances substant
substantial substit substitute substitution substr substring subt subtle subtree suc succ succeed
succeeded succeeds succes success successful successfully succinct sucesso such suck sud sudah
sudden suddenly sue suff suffer suffered suffering sufficient suffix sufic sug sugar sugg suggest
suggested suggesting suggestion suggestions suggests suicide suis suit suitable suite suited suites
suits suiv sujet suk suka sul suli sum summ summar summaries summarize summarizes summary summer sun
sung sunt suo sup super superb superfic superior supp supplement supplements supplied supplier
suppliers supplies supply support supported supporters supporting supportive supports suppose
supposed suppress suppression sur sure surely surf surface surfaced surfaces surg surge surgery
surgical surpr surprise surprised surprising surround surrounded surrounding surt surtout surv surve
surveillance survey surveys surviv survival survive survived survives surviving sus susp suspect
suspend suspended suspension suspicious sust sustain sustainability sustainable sut suur sv svar sve
svg svo svoj sw swa swap swe sweat sweep sweet swi swim swimming swing switch switched switches
switching swo sword sx sy sych sym symbol symbols sympathy sympt symptom symptoms syn sync synced
synchron synchronized synchronous synd syndrome synt syntax synth synthetic syr sys syscall syst
system systematically systems sz szer t ta taama tab tabi table tables tablet tablets tabs tack
tackle tact tad tadium tadt taf taff tag tage tags tah tahun tai tail taille tailored taj tak take
taken takes taking tako tal tala tale talent talented talents tales talia talian talk talked talking
talks tall taly tam tama taman tamb tamp tan tand tandard tang tank tant tanto tao tap tape tar
taraf tard tarde tare target targeted targeting targets tarj tars tart tarted tarting tas task tasks
taste tasty tat tate tatement tates tatic tation tatistics tats tattoo tatus tau taught tav tax
taxes taxi tay tb tbl tc td te tea teach teacher teachers teaches teaching team teams tear teardown
tears teas tech techn techni technical technically technique techniques technological technologies
technology tecn tedious tee teel teen teens teeth teg tegen tego teh teil tej tek tekn tekst tel
telah tele telefon telemetry telephone televis television tell telling tells tem tema temas temos
temp temper temperatura temperature temperatures template templates temple tempo tempor temporada
temporarily temporary temps tempt tems ten tenant tend tender tends tenemos tener teng tengo tenha
tenho tennis tens tension tensor tent tep tephen ter terate terator terc term terme termin terminal
terminals terminology terms terr terra terrain terre terrible territor territory terror terse
tersebut tert terug terwijl tes test tested testify testing tests tet teu teve tex text texto texts
textual texture textures tf tg th tha thai than thank thanks that the theater theatre their them
theme themes themselves then theo theoret theory ther therap therapeut therapy there thereby
therefore therm thermal thers therwise these thesis theta they thi thiab thick thickness thin thing
things think thinking thinks third thirty this tho thorough thoroughly those though thought thoughts
thous thousand thousands thr thread threaded threads threat threats three threshold thresholds threw
thro through throughout throw throwing thrown throws thu thuis thumb thus thy ti tias tick ticket
tickets tid tidak tidy tie tied tiempo tien tiene tienen tienes tier tiers ties tif tight tighter
tij tijd tijdens tik til tile tiles till tils tim time timed timeline timely timeout timer times
timest timestamp timestamps timing tin ting tinha tiny tip tipo tipos tips tir tire tired tires
tissue tit title titled titles titre tj tk tl tla tlanta tlantic tm tml tmp to toast toch tock tod
toda todas today todo todos toe toeg toen toget together togg toggle toi toile toilet toim tok token
tokens tol told toler toll tom tomar tomb tomorrow ton tone tong tongue tonight tons too took tool
tooling tools tooltip tooth top topic topics topl tops tor torage torch tore tories torm torn tort
tory tos toss tot tota total totally totalmente tou touch touched touches touching tough toujours
tour tourism tourist tourn tournament tours tous tout toute toutes tow toward towards tower town
towns tox toxic toy toys tp tq tr tra trab trabaj trabajo trabal trabalh trabalho trace traceback
traces tracing track tracked tracker tracking tracks tract trad trade tradem trademark traders
trades tradicional trading tradition traditional traditions traf traff traffic trag traged trail
trailer trailers trailing trails train trained trainer training trait traitement traits trajectory
tran tranqu trans transaction transactions transcript transcripts transf transfer transferred
transfers transform transformation transformed transforms transient transit transition transitions
transl translate translated translation transmission transmit transpar transparent transport
transportation transporte trap tras trash trat trata trateg trategies trategy trauma trav trava
travail travaux travel travelers traveling travelling travers traversal tray traz tre tream treaming
treat treated treating treatment treatments treats tree trees treet trek trem tremend tremendous
tren trend trends tres tri trial trials triangle trib trick tricks tricky tried tries trigger
triggered triggering triggers trim trimmed trims tring trings trip triple trips tritur trituradora
trivial trl tro trois trolls trom trong troops trop tropical trotz trou troub trouble troubles trouv
trouve trouver truck trucks truct tructure tructured true truly truncate truncated trust trusted
trusting truth try trying ts tsa tse tsh tsis tsy tt ttempt ttorney ttp ttribute tty tu tua tub tube
tud tudent tudents tudi tudies tudio tudios tudo tudy tug tui tuition tuk tul tule tum tumor tun
tune tung tunnel tuple tur turn turned turning turns tus tussen tut tutorial tutti tutto tuy tv tw
twe tweak twee tweede tweet twelve twenty twice twin twist twitter two tx txt ty tyl tyle tyles tym
typ type typed typedef typename typeof types typical typically typing typo tz u ua ual uality uan
uando uant uarante uard ub uba ubai ubic ubject ubl ublic ublish ublished ubmission ubmit ubuntu uc
uccess uccessfully uch uchun uck ucket ud udge udget udi udio udit ue ueen ueens uerto uery uesday
uest uestion uestions ueue uf uff uffer uffered ug uga ugar ugen ugu ugust uh ui uick uid uide
uidelines uild uilder uilding uilds uilt uint uis uit uite uitge uiz uj uk uke uku ukuba ukuthi ul
ule ules ulf uli ull ult ulti ultimate ultimately ultiple ultr ultra ultural ulture uly um uma uman
umber umm ummary ummer ump umpster un una unable unaffected unas unavailable unc uncert uncertain
uncertainty unchanged unclear uncomfortable unction unctional und unday undefined unden under
undergraduate underground underlying unders underst understand understanding understands understood
undert undes undle undo une unem unexpected unf unfamiliar unfortunately ung uni unicip unicipal
unicode unified uniform union unior uniqu unique unit united units univers universal universe
universities university unix unk unknown unless unlike unlikely unlimited unlock unmatched unnable
unnecessary unner unning uno unos unreachable unrelated unreliable unresolved uns unsafe unser
unsere unserem unseren unserer unset unsigned unst unsupported unsure unt unter unterschied until
untime untouched untuk unus unused unusual unw uo uote up upang upcoming update updated updates
updating uper uperior upfront upgr upgrade uplicate upload uploaded upon upor upp upper upply upport
upported upports upr upreme ups upset upstream uq ur urable uration urb urban urch urchase ure ureau
urface urg urgent uri uring urk urkey url urls urn urniture uro urop uropa urope uropean urpose
urrent urrently ursor urther urthermore urvey us usa usable usage usages usammen usando usar usd use
used useful user username users uses useum ush usic usik usiness using uslim uso usr uss ussell
ussia ussian ust usted ustice ustin ustom ustomer ustomers ustr ustralia ustralian usu usual usually
usuario usuarios ut utc utch utcome utdoor utf uth uthentication uthor uthority util utilis utiliser
utilities utility utiliz utilizar utilize utilized utilizing utils utlook uto utom utomatic utor
utput utter utton uture uu uuid uur uv uw ux uy uye uyg uz v va vaak vac vacation vacc vaccine
vacuum vad vag vague vagy vai vailable vain vais vak val vale valeur valid validate validated
validates validating validation validator validators validity valor valores vals valu valuable
valuation value valued values valve vam vamos van vanaf vand vanhu vanuit var vara vari variable
variables variance variant variants varias variation variations varied varieties variety varios
various vars vary varying vas vast vat vb vc vd ve vec veces vector ved veel veg vegan veget
vegetables veh vehicle vehicles veilig vel vele veloc velocity vem ven vend venda vendor vendors
venir vent venta vente vents venture venue venues ver vera verage verall verand verb verbal verbose
verd verdad verdade verde verder verdict vere verg verh verification verified verifier verifies
verify verifying verk verl verm verr verride verrides vers versa versatile versch verschied
verschiedenen verschill verschillende verse version versions verst verste versus vert verte vertex
vertical vertices vertr verv verview vervol verw verwij very veryone verything verz ves vess vessel
vest vet veter veteran veut veya vez vezes vf vg vh vi via viagra vibr vibrant vic vice vict victim
victims victory vid vida vide vidence video videos vie viel viele vielen vielleicht vien viene vient
vier view viewed viewer viewers viewing viewport views vig vikt vil vill villa village ville vim vin
vind vinden vindt vine vintage vinyl viol violate violates violation violations violence violent vir
viral virt virtual virtually virus vis visa visibility visible visibly vision visit visita visite
visited visiting visitor visitors visits vista visto visual visuals vit vita vital vitam vitamin
vite viv vive vivo viz vk vl vlo vm vn vo voc vocabulary vocal vod voi voice voices void voir voit
vol volatile voldo volg volgende volgens voll volled volledig volt volta voltage volume volumes
volunt volunte volunteer volunteers volupt vom von vona vont voor vooral voord voork voort voorzien
vor vorm vos vost vot vote voted voters votes voting votre vou vous voy voyage voz vr vra vraag
vragen vrai vraiment vre vriend vrij vro vrou vrouw vrouwen vs vscode vse vt vu vue vuel vul vulner
vulnerabilities vulnerable vun vv vw vx vy vya vz w wa waa waar waarbij waard waardoor waarin wad
wage wager wah waist wait waiting waits wak wake wal walk walked walking walks wall wallet walls wan
wana wand wanda wandering wanneer want wanted wanting wants war ward wards ware warehouse waren warm
warn warned warning warnings warns warrant warranted warranty wars was wash washing wasn waste wat
watch watched watches watching water waters wave waves wax waxa waxaa waxay way ways wb wc wd we
weak weakness wealth weapon weapons wear wearing weather web webcam website websites wed wedding
weden wedi week weekend weekends weekly weeks weer weet weg wegen weigh weight weights weil weinig
weird weit weiter weitere weiterhin weken wel welche welcome welcoming welke well wellness wen wenig
weniger wenn went wer werd werden were wereld weren werk werken werkt west western wet weten wf wg
wh whak what whatever whe wheel wheels when whenever where whereas wherever whether which whichever
while whilst white whites whitespace who whole whom whose why wi wicht wichtig wid wide widely
widening wider wides widget width wie wieder wife wifi wift wij wiki wil wild wildlife will willen
willing wilt win wind window windows wine wines wing wings winner winners winning wins winter wir
wird wire wired wireless wiring wirk wirklich wis wisdom wise wish wishes wiss wissen wit witch with
withdraw withdrawal within without witness witter witzerland wk wm wn wner wnership wo wohl wol woll
wollen woman women won wonder wonderful wondering woning wood wooden woon wor word worden wording
words wordt work workaround worked worker workers workflow workflows workforce working workout
workplace works workshop workshops workspace world worlds worldwide worm worn worried worry worse
worship worst worth worthy would wouldn wow wp wr wrap wrapped wrapper wrappers wrapping wraps writ
write writer writers writes writing written wrong wrote ws wsz wszyst wt wu wur wurde wurden ww www
wx wy wyk wz x xa xact xam xample xamples xb xc xcel xcellent xception xchange xd xe xec xecut
xecute xecution xecutive xecutor xf xford xi xist xisting xists xit xm xml xn xo xp xpect
xpectations xpected xper xperience xperiment xpert xpl xplain xplicit xplore xplorer xport xpress
xpression xr xs xt xtend xtension xternal xtra xtract xu xv xwm xx xxx xy xyz y ya yak yake yam yaml
yan yana yang yap yar yard yards yat yay yaz yber ybrid yc ycle yd ydney ye yeah year years yek
yellow yen yena yeni yer yes yesterday yet yeux yg yh yi yield yielding yields yii ym ymbol ymfony
yn ynamic ync yng yntax yo yog yoga yok yol yon yoo you young younger your yours yourself youth
youtube yp ype ypes yr yra yria ys ystem ystems yt yte ytes ython yu yuav yw yy yz z za zab zad zag
zah zaj zak zal zam zaman zap zar zas zat zav zb zd zdrav ze zeer zeg zeggen zegt zeigt zeker zelf
zelfs zem zen zero zeros zetten zg zh zi zich zie zien ziet zij zijn zin zip zit zitten zm zn zna zo
zoals zodat zoek zom zon zona zonder zone zones zoo zoom zorg zorgen zorgt zot zou zowel zp zr zs zu
zug zullen zum zur zure zus zusammen zv zw zwar zwe zwei zwischen zx zy zz
"""
